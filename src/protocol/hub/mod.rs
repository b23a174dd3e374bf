//! The Hub protocol, version 2, with added commands for counting. `docs/protocols.md` lists them all.
//!
//! ```
//! use boardcount::Control;
//! use boardcount::draughts::search::Engine;
//! let mut output = Vec::new();
//! boardcount::protocol::hub::serve(&b"perft depth=6\n"[..], &mut output, Engine::new(), None, &Control::new())?;
//! assert_eq!(output, b"perft depth=6 leaves=167140\n");
//! # Ok::<(), boardcount::Error>(())
//! ```

mod dialogue;
mod inbox;
mod level;
mod line;
mod output;
mod parameters;
mod position;
mod work;

use std::io::Read;
use std::thread;

use crate::draughts::search::Engine;
use crate::{Control, Error, Result};
use dialogue::Dialogue;
use inbox::Inbox;
pub use output::Outlet;
use output::Output;
use parameters::Parameters;

/// Answers the commands of `input` until it ends, says `quit`, or nobody reads `outlet` any more.
///
/// `threads` is the first value of that parameter, and `control` gives the budgets. A thread keeps reading `input`
/// until the next line after the return, or the end of the input.
pub fn serve(
    input: impl Read + Send + 'static,
    outlet: &mut dyn Outlet,
    engine: Engine,
    threads: Option<usize>,
    control: &Control<'_>,
) -> Result<()> {
    let parameters = Parameters::new(engine, threads)?;
    let (inbox, output) = (&Inbox::reading(input)?, &Output::new(outlet));
    let mut dialogue = Dialogue::new(inbox, output, parameters, control);
    thread::scope(|scope| {
        let run = move || {
            dialogue.run();
            inbox.close();
        };
        thread::Builder::new().spawn_scoped(scope, run).map_err(Error::no_thread)?;
        inbox.attend(output);
        Ok(())
    })?;
    output.result()
}
