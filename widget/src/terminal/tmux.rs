//! Asks tmux which terminals show this pane. It only reads: no setting is changed.
//!
//! tmux answers a program's queries itself, and tells it nothing when another terminal attaches. So it is asked about once
//! a second, on a thread that ends with the answer.

use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::identity::{Environment, Identity, numbers};
use super::link;
use crate::basics::locked::Locked;
use crate::screen::PixelProtocol;
use crate::screen::route::Multiplexer;

const INTERVAL: Duration = Duration::from_secs(1);
/// For an answer that is waited for. A later one is still taken.
const PATIENCE: Duration = Duration::from_millis(500);

/// A zoomed pane hides the others, and copy mode hides its own.
const PANE_FORMAT: &str = "#{window_id}|#{version}|#{allow-passthrough}|#{?window_zoomed_flag,#{pane_active},1}|\
    #{pane_in_mode}|#{pane_width}x#{pane_height}";
const CLIENT_FORMAT: &str =
    "#{window_id}|#{client_pid}|#{client_cell_width}|#{client_cell_height}|#{client_termfeatures}|#{client_termtype}";

const ALLOW_PASSTHROUGH: &str = "add `set -g allow-passthrough on` to tmux.conf";
const BUILD_WITH_SIXEL: &str = "use tmux 3.4 or later, built with sixel";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Report {
    version: Vec<u32>,
    allows_passthrough: bool,
    /// tmux drops images while it draws a pane anew, as after a change of this.
    pane_state: String,
    /// Those that show the pane.
    pub clients: Vec<Client>,
    /// For the terminal that attached last.
    pub is_local: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Client {
    process: String,
    cell_size: Option<[u16; 2]>,
    has_sixel: bool,
    has_placeholders: bool,
}

impl Client {
    fn parse(line: &str, own_window: &str) -> Option<Self> {
        let [window, process, width, height, features, name] =
            line.splitn(6, '|').collect::<Vec<_>>().try_into().ok()?;
        let terminal = Identity::new(Some(name), &|_| None);
        let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
        (window == own_window).then(|| Self {
            process: process.into(),
            cell_size: side(width).zip(side(height)).map(Into::into),
            // Another multiplexer claims sixel whatever its own terminal is.
            has_sixel: features.split(',').any(|feature| feature == "sixel") && !terminal.is_multiplexed,
            has_placeholders: terminal.pixel_protocol(false) == Some(PixelProtocol::Kitty),
        })
    }
}

impl Report {
    /// A line for the pane, one for each client, and then the session's variables.
    fn parse(text: &str, own_variable: Environment) -> Option<Self> {
        let mut lines = text.lines();
        let [window, version, passthrough, is_showing, pane_state] =
            lines.next()?.splitn(5, '|').collect::<Vec<_>>().try_into().ok()?;
        let variable =
            |name: &str| Some(text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='))?.into());
        // tmux takes only some variables from each terminal that attaches, and marks those that it lacks with a minus.
        let is_followed = |name: &str| {
            name.starts_with("SSH_")
                || variable(name).is_some()
                || text.lines().any(|line| line.strip_prefix('-') == Some(name))
        };
        Some(Self {
            version: numbers(version),
            allows_passthrough: ["1", "on", "all"].contains(&passthrough),
            pane_state: pane_state.into(),
            clients: lines.filter(|_| is_showing == "1").filter_map(|line| Client::parse(line, window)).collect(),
            is_local: link::is_on_this_machine(&|name| {
                if is_followed(name) { variable(name) } else { own_variable(name) }
            }),
        })
    }

    fn ask(pane: &str) -> Option<Self> {
        let mut command = Command::new("tmux");
        command.args(["display-message", "-p", "-t", pane, PANE_FORMAT, ";"]);
        command.args(["list-clients", "-F", CLIENT_FORMAT, ";"]);
        command.args(["show-environment", "-t", pane]);
        let output = command.stdin(Stdio::null()).output().ok()?;
        Self::parse(&String::from_utf8_lossy(&output.stdout), &|name| std::env::var(name).ok())
    }

    fn all_clients(&self, can: fn(&Client) -> bool) -> bool {
        !self.clients.is_empty() && self.clients.iter().all(can)
    }

    /// What every terminal that shows the pane can take, and the size of a cell. `has_sixel` is about tmux itself.
    pub fn pixels(&self, has_sixel: bool) -> Option<(PixelProtocol, [u16; 2])> {
        let cell_size = self.clients.iter().map(|client| client.cell_size).max()??;
        if has_sixel && self.all_clients(|client| client.has_sixel && client.cell_size.is_some()) {
            return Some((PixelProtocol::Sixel, cell_size));
        }
        let has_placeholders = self.allows_passthrough && self.all_clients(|client| client.has_placeholders);
        has_placeholders.then_some((PixelProtocol::Kitty, cell_size))
    }

    /// What would give pixels.
    pub fn advice(&self, has_sixel: bool) -> Option<&'static str> {
        if !self.allows_passthrough && self.all_clients(|client| client.has_placeholders) {
            return Some(ALLOW_PASSTHROUGH);
        }
        (!has_sixel && self.all_clients(|client| client.has_sixel)).then_some(BUILD_WITH_SIXEL)
    }

    pub fn multiplexer(&self) -> Multiplexer {
        Multiplexer::Tmux { keeps_holes: self.version[..] >= [3, 6][..] }
    }
}

/// What tmux said last.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct News {
    /// It has no clients if tmux did not answer.
    pub report: Report,
    /// Counts each change, and the first answer after it that is the same: by then tmux takes images again.
    pub attachment: u32,
    has_settled: bool,
}

impl News {
    fn update(&mut self, report: Report) {
        let is_same = self.report == report;
        self.attachment += u32::from(!(is_same && self.has_settled));
        self.has_settled = is_same;
        self.report = report;
    }
}

#[derive(Debug, Clone)]
pub(super) struct Watch {
    pane: Arc<str>,
    shared: Arc<Locked<Shared>>,
}

#[derive(Debug, Default)]
struct Shared {
    news: News,
    /// `None` while a question is open.
    answered: Option<Instant>,
}

impl Watch {
    /// `pane` is the value of `TMUX_PANE`.
    pub fn start(pane: String) -> Self {
        let watch = Self { pane: pane.into(), shared: Arc::default() };
        watch.refresh();
        watch
    }

    /// Asks, and waits a little for the answer.
    pub fn refresh(&self) {
        let _ = self.ask().recv_timeout(PATIENCE);
    }

    /// Never waits. If the news is old and images depend on it, tmux is asked for the next call.
    pub fn news(&self) -> News {
        let shared = &mut *self.shared.lock();
        if cfg!(feature = "pixels") && shared.answered.take_if(|time| time.elapsed() >= INTERVAL).is_some() {
            self.ask();
        }
        shared.news.clone()
    }

    /// The channel closes once the answer is in.
    fn ask(&self) -> mpsc::Receiver<()> {
        let (open_question, receiver) = mpsc::channel();
        let Self { pane, shared } = self.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            let report = Report::ask(&pane).unwrap_or_default();
            let shared = &mut *shared.lock();
            shared.news.update(report);
            shared.answered = Some(Instant::now());
            drop(open_question);
        });
        receiver
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KITTY: &str = "@1|70|9|19|256,RGB,title|kitty(0.41.1)";
    const FOOT: &str = "@1|71|8|17|RGB,sixel|foot(1.13.1)";

    fn report(passthrough: &str, lines: &[&str]) -> Report {
        let own_variable = |name: &str| ["WAYLAND_DISPLAY", "SSH_TTY"].contains(&name).then(String::new);
        Report::parse(&format!("@1|3.5a|{passthrough}|1|0|80x24\n{}\n", lines.join("\n")), &own_variable).unwrap()
    }

    #[test]
    fn pixels_need_every_terminal_that_shows_the_pane() {
        let protocol = |passthrough, lines: &[&str]| report(passthrough, lines).pixels(true).map(|pixels| pixels.0);
        assert_eq!(protocol("off", &[FOOT]), Some(PixelProtocol::Sixel));
        assert_eq!(protocol("on", &[KITTY]), Some(PixelProtocol::Kitty));
        assert_eq!(protocol("on", &[KITTY, &FOOT.replace("@1", "@2")]), Some(PixelProtocol::Kitty));
        let doubtful: [&[&str]; 5] = [
            &[],
            &[KITTY, FOOT],
            &["@1|70|9|19|RGB|kitty(0.26.5)"],
            &["@1|70|0|0|sixel|XTerm(379)"],
            &["@1|70|8|17|sixel|tmux 3.5a"],
        ];
        for lines in doubtful {
            assert_eq!(protocol("on", lines), None, "{lines:?}");
        }
    }

    #[test]
    fn advice_names_what_is_missing() {
        assert_eq!(report("off", &[KITTY]).pixels(true), None);
        assert_eq!(report("off", &[KITTY]).advice(true), Some(ALLOW_PASSTHROUGH));
        assert_eq!(report("off", &[FOOT]).pixels(false), None);
        assert_eq!(report("off", &[FOOT]).advice(false), Some(BUILD_WITH_SIXEL));
        assert_eq!(report("all", &[KITTY]).advice(true), None);
    }

    #[test]
    fn the_session_tells_whether_the_terminal_is_far_away() {
        assert!(report("on", &["DISPLAY=:0", "-SSH_CONNECTION"]).is_local);
        assert!(report("on", &["-DISPLAY", "-SSH_CONNECTION"]).is_local, "tmux does not follow WAYLAND_DISPLAY");
        assert!(!report("on", &["DISPLAY=:10", "SSH_CONNECTION=a 1 b 22"]).is_local);
    }

    #[test]
    fn images_are_sent_again_after_a_change_and_once_more() {
        let mut news = News::default();
        let attachments = [KITTY, KITTY, KITTY, FOOT, FOOT, FOOT].map(|client| {
            news.update(report("on", &[client]));
            news.attachment
        });
        assert_eq!(attachments, [1, 2, 2, 3, 4, 4]);
    }
}
