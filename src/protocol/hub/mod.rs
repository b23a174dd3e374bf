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

// The design: `inbox` queues the lines that arrive, and `dialogue` obeys them in turn, with the long ones in
// `commands`. `parameters`, `position` and `level` are what the client can set. `syntax` reads and writes single lines.
// A `contestant` is the other end: the client of another engine, in a match.
mod budget;
mod commands;
mod contestant;
mod dialogue;
mod inbox;
mod level;
mod output;
mod parameters;
mod position;
mod syntax;

use std::io::Read;

use crate::draughts::search::Engine;
use crate::runtime::beside;
use crate::{Control, Result};
use budget::SessionBudget;
pub use contestant::HubContestant;
use dialogue::Dialogue;
use inbox::Inbox;
pub use output::ClientWriter;
use output::Output;
use parameters::Parameters;

/// Answers the commands of `input` until it ends, says `quit`, or nobody reads `writer` any more.
///
/// `threads` is the first value of that parameter. The memory budget of `control` is for the whole session, and its
/// time limit is for each command. A thread keeps reading `input` until the next line after the return, or its end.
pub fn serve(
    input: impl Read + Send + 'static,
    writer: &mut dyn ClientWriter,
    engine: Engine,
    threads: Option<usize>,
    control: &Control<'_>,
) -> Result<()> {
    let (parameters, budget) = (Parameters::new(engine, threads)?, SessionBudget::new(control));
    let (inbox, output) = (Inbox::reading(input, budget.backlog_bytes())?, Output::new(writer));
    let mut dialogue = Dialogue::new(&inbox, &output, parameters, budget);
    beside(
        || inbox.run_responder(&output),
        move || {
            let _close_on_drop = CloseGuard(dialogue.inbox);
            dialogue.run();
            Ok(())
        },
    )?;
    output.finish()
}

/// Ends the other threads however the dialogue ends.
struct CloseGuard<'a>(&'a Inbox);

impl Drop for CloseGuard<'_> {
    fn drop(&mut self) {
        self.0.close();
    }
}
