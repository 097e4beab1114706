//! The signals that end or stop the program, which it obeys once the terminal is restored.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The last signal that asked the program to end or to stop.
pub struct Signals(Arc<AtomicUsize>);

#[cfg_attr(not(unix), allow(dead_code))]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// From another program.
    Stop,
    /// Ctrl-Z, which in raw mode is a key like any other. It is meant for the whole job.
    StopJob,
    End(i32),
}

impl Signals {
    pub fn listen() -> io::Result<Self> {
        let last = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        for signal in
            signal_hook::consts::TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGTSTP, signal_hook::consts::SIGHUP])
        {
            signal_hook::flag::register_usize(*signal, Arc::clone(&last), *signal as usize)?;
        }
        Ok(Self(last))
    }

    pub fn take(&self) -> Option<Signal> {
        match self.0.swap(0, Ordering::SeqCst) as i32 {
            0 => None,
            #[cfg(unix)]
            signal_hook::consts::SIGTSTP => can_stop().then_some(Signal::Stop),
            signal => Some(Signal::End(signal)),
        }
    }

    /// Does what the signal would have done. After a stop, it returns when the shell lets the program go on.
    pub fn obey(&self, signal: Signal) -> io::Result<()> {
        #[cfg(unix)]
        {
            use signal_hook::consts::SIGTSTP;
            // A shell sees its job stop only when the process that it started does, such as `sh -c` or git.
            if signal == Signal::StopJob {
                rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
            }
            signal_hook::low_level::emulate_default_handler(if let Signal::End(signal) = signal {
                signal
            } else {
                SIGTSTP
            })?;
            let _ = self.0.compare_exchange(SIGTSTP as usize, 0, Ordering::SeqCst, Ordering::SeqCst);
        }
        let _ = signal;
        Ok(())
    }
}

/// Whether a shell is there to let the program go on. The job that leads its session has none above it,
/// as under `ssh -t` or in a terminal that was started for it.
pub fn can_stop() -> bool {
    #[cfg(unix)]
    return rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp());
    #[cfg(not(unix))]
    false
}
