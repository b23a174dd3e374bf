//! A shell command that runs beside this program and never outlives it, nor does any process that it starts.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// The running command. Dropping it kills the command and its descendants.
pub struct ChildProcess {
    shell: Child,
    #[cfg(unix)]
    reaper: Child,
}

impl ChildProcess {
    /// Starts `command`, and returns it with the pipes to its input and from its output.
    pub fn start(command: &str) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut child = Self::spawn(command, Stdio::piped())?;
        let (input, output) = child.shell.stdin.take().zip(child.shell.stdout.take()).expect("both are piped");
        Ok((child, input, output))
    }

    /// Starts `command` with its output discarded. Its input stays open and silent.
    pub fn start_unheard(command: &str) -> io::Result<Self> {
        Self::spawn(command, Stdio::null())
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.shell.try_wait(), Ok(None))
    }

    /// The command joins the process group of a second shell, the reaper, which kills that group when its own input
    /// closes. The system closes that pipe however this program ends, even by SIGKILL.
    #[cfg(unix)]
    fn spawn(command: &str, output: Stdio) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let shell = |script: &str, group: i32, output: Stdio| {
            Command::new("sh").args(["-c", script]).process_group(group).stdin(Stdio::piped()).stdout(output).spawn()
        };
        let reaper = shell("read -r _; kill -KILL 0", 0, Stdio::null())?;
        Ok(Self { shell: shell(command, reaper.id() as i32, output)?, reaper })
    }

    #[cfg(windows)]
    fn spawn(command: &str, output: Stdio) -> io::Result<Self> {
        let mut shell = Command::new("cmd");
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{command}\""));
        Ok(Self { shell: shell.stdin(Stdio::piped()).stdout(output).spawn()? })
    }
}

impl Drop for ChildProcess {
    /// Each step can fail only if the process has ended already.
    fn drop(&mut self) {
        // Waiting closes the reaper's input first.
        #[cfg(unix)]
        let _ = self.reaper.wait();
        #[cfg(windows)]
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.shell.id().to_string()]).output();
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}
