//! Ctrl-C.

use std::sync::Once;

use boardcount::CancelToken;

/// The shell's convention for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

pub struct Interrupt {
    token: CancelToken,
    handler: Once,
}

impl Interrupt {
    pub fn new() -> Self {
        Self { token: CancelToken::new(), handler: Once::new() }
    }

    pub fn token(&self) -> CancelToken {
        self.token.clone()
    }

    /// From now on the first Ctrl-C cancels the token, and a second one ends the process.
    pub fn catch(&self) {
        self.handler.call_once(|| {
            let token = self.token();
            // Without a handler Ctrl-C still ends the process.
            let _ = ctrlc::set_handler(move || {
                if token.is_cancelled() {
                    std::process::exit(INTERRUPTED.into());
                }
                token.cancel();
            });
        });
    }
}
