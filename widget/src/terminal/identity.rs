//! Which terminal this is, and what terminals of that name and version are known to draw.

use crate::screen::{ColorDepth, Glyphs, PixelProtocol};

/// Reads a variable. An empty one counts as unset.
pub(super) type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Identity {
    /// Lower case, without a version.
    pub name: String,
    /// The name by the environment alone, as saved calibrations have it. It may be that of an outer terminal.
    pub environment_name: String,
    /// Empty if unknown.
    version: Vec<u32>,
    pub is_multiplexed: bool,
}

pub(super) fn numbers(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
}

fn canonical(name: &str) -> String {
    match name.to_lowercase().as_str() {
        "iterm.app" => "iterm2".into(),
        "xterm-kitty" => "kitty".into(),
        "xterm-ghostty" => "ghostty".into(),
        "foot-extra" => "foot".into(),
        other => other.into(),
    }
}

/// A terminal inherits the variables of the one that it was started from. This is the name and the version
/// of the innermost, where the variables tell more than `environment_name` does.
fn innermost(term: &str, environment_name: &str, variable: Environment) -> Option<(String, Vec<u32>)> {
    /// Each terminal sets `TERM` anew, and these name themselves in it. They give no version, so it is taken
    /// to be the first with sextants, which is older than any in use.
    const BY_TERM: [(&str, &[u32]); 4] =
        [("kitty", &[0, 19, 3]), ("foot", &[1, 13]), ("ghostty", &[1]), ("alacritty", &[])];
    if let Some((name, version)) = BY_TERM.into_iter().find(|(name, _)| *name == term.trim_end_matches("-direct")) {
        return Some((name.into(), version.into()));
    }
    // Of two that may each be the inner one, the one that draws fewer glyphs is the safe guess.
    let is_weakly_named = environment_name == "vte" || environment_name.starts_with("xterm");
    if is_weakly_named && ["ALACRITTY_WINDOW_ID", "ALACRITTY_SOCKET"].into_iter().any(|name| variable(name).is_some()) {
        Some(("alacritty".into(), Vec::new()))
    } else if variable("XTERM_VERSION").is_some() {
        (environment_name == "vte").then(|| ("xterm".into(), Vec::new()))
    } else {
        let version: u32 = variable("KONSOLE_VERSION").filter(|_| is_weakly_named)?.parse().ok()?;
        Some(("konsole".into(), vec![version / 10_000, version / 100 % 100]))
    }
}

impl Identity {
    /// `reply` is the answer to XTVERSION.
    pub fn new(reply: Option<&str>, variable: Environment) -> Self {
        let term = variable("TERM").unwrap_or_else(|| "unknown".into());
        // Inside a multiplexer, the outer terminal's variables may be stale.
        let multiplexer = if variable("TMUX").is_some() || term.starts_with("tmux") {
            Some("tmux")
        } else if variable("STY").is_some() || term.starts_with("screen") {
            Some("screen")
        } else {
            variable("ZELLIJ").and(Some("zellij"))
        };
        let (environment_name, environment_version) = if let Some(multiplexer) = multiplexer {
            (multiplexer.into(), None)
        } else if let Some(program) = variable("TERM_PROGRAM") {
            (canonical(&program), variable("TERM_PROGRAM_VERSION"))
        } else if variable("WT_SESSION").is_some() {
            ("windows-terminal".into(), None)
        } else if let Some(version) = variable("VTE_VERSION") {
            ("vte".into(), Some(version))
        } else {
            (canonical(&term), None)
        };
        let innermost = innermost(&canonical(&term), &environment_name, variable).filter(|_| multiplexer.is_none());
        let answered =
            reply.map(|reply| reply.split_once(['(', ' ']).unwrap_or((reply, ""))).filter(|(name, _)| !name.is_empty());
        let (name, version) = match (answered, innermost) {
            (Some((name, version)), _) => (canonical(name), numbers(version)),
            (None, Some(innermost)) if innermost.0 != environment_name || environment_version.is_none() => innermost,
            (None, _) => (environment_name.clone(), numbers(&environment_version.unwrap_or_default())),
        };
        let is_multiplexed =
            [&name, &environment_name].iter().any(|name| ["tmux", "screen", "zellij"].contains(&name.as_str()));
        Self { name, environment_name, version, is_multiplexed }
    }

    /// Whether the environment shows that a real terminal is at the other end, which will answer in time.
    pub fn is_sure_to_answer(&self, variable: Environment) -> bool {
        const KNOWN: [&str; 9] =
            ["kitty", "ghostty", "wezterm", "foot", "alacritty", "iterm2", "vte", "vscode", "windows-terminal"];
        KNOWN.contains(&self.environment_name.as_str())
            || ["XTERM_VERSION", "KONSOLE_VERSION"].into_iter().any(|name| variable(name).is_some())
    }

    fn is(&self, name: &str, since: &[u32]) -> bool {
        !self.is_multiplexed && self.name == name && self.version.as_slice() >= since
    }

    /// The finest set that this terminal draws itself, if it is known to differ from the default.
    pub fn glyphs(&self) -> Option<Glyphs> {
        const OCTANTS: [(&str, &[u32]); 4] =
            [("kitty", &[0, 40]), ("ghostty", &[1, 1, 1]), ("foot", &[1, 20]), ("vte", &[7800])];
        const SEXTANTS: [(&str, &[u32]); 6] = [
            ("kitty", &[0, 19, 3]),
            ("ghostty", &[1]),
            ("foot", &[1, 13]),
            ("vte", &[6000]),
            ("wezterm", &[20_210_814]),
            ("konsole", &[22, 4]),
        ];
        let is_among = |known: &[(&str, &[u32])]| known.iter().any(|(name, since)| self.is(name, since));
        match self.name.as_str() {
            "dumb" | "vt100" | "vt220" => Some(Glyphs::Ascii),
            "linux" | "apple_terminal" => Some(Glyphs::Half),
            _ if is_among(&OCTANTS) => Some(Glyphs::Octant),
            _ => is_among(&SEXTANTS).then_some(Glyphs::Sextant),
        }
    }

    pub fn pixel_protocol(&self, has_sixel: bool) -> Option<PixelProtocol> {
        // Older kitty accepts images but has no placeholders, and then shows nothing.
        if self.is("kitty", &[0, 28]) || self.is("ghostty", &[]) {
            Some(PixelProtocol::Kitty)
        } else if self.is("konsole", &[22, 4]) {
            // It keeps every other kind of image under the next, and under text.
            Some(PixelProtocol::KittyPlaced)
        } else if self.is("wezterm", &[]) || self.is("mlterm", &[]) {
            Some(PixelProtocol::Iterm2)
        } else {
            // iTerm2 is among these, since its own sequence may ask the user's leave for each frame.
            (has_sixel && !self.is_multiplexed).then_some(PixelProtocol::Sixel)
        }
    }

    /// Whether it is zellij, in a terminal that may have sixel. zellij claims sixel in any.
    pub fn is_zellij_with_sixel(&self, variable: Environment) -> bool {
        let outer = canonical(&variable("TERM").unwrap_or_default());
        self.name == "zellij" && !["kitty", "ghostty", "alacritty", "linux"].contains(&outer.as_str())
    }

    /// `None` if nothing says.
    pub fn color_depth(&self, variable: Environment) -> Option<ColorDepth> {
        const TRUE_COLOR: [&str; 12] = [
            "kitty",
            "ghostty",
            "wezterm",
            "foot",
            "alacritty",
            "iterm2",
            "vte",
            "konsole",
            "vscode",
            "windows-terminal",
            "mintty",
            "tmux",
        ];
        let term = variable("TERM").unwrap_or_default();
        let claims_true_color = variable("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit")
            || term.ends_with("-direct");
        // xterm shows RGB without saying so. screen passes COLORTERM on, but cannot.
        let is_xterm =
            self.is("xterm", &[331]) || self.name.starts_with("xterm") && variable("XTERM_VERSION").is_some();
        Some(match () {
            () if variable("NO_COLOR").is_some() || matches!(term.as_str(), "dumb" | "vt100" | "vt220") => {
                ColorDepth::None
            }
            () if self.name != "screen"
                && (claims_true_color || is_xterm || TRUE_COLOR.contains(&self.name.as_str())) =>
            {
                ColorDepth::TrueColor
            }
            () if term.contains("256") => ColorDepth::Ansi256,
            () if term.is_empty() => return None,
            () => ColorDepth::Ansi16,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with<T>(variables: &[(&str, &str)], reply: Option<&str>, ask: impl Fn(&Identity, Environment) -> T) -> T {
        let variable =
            |name: &str| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned());
        ask(&Identity::new(reply, &variable), &variable)
    }

    #[test]
    fn mosaics_need_a_known_name_and_version_outside_multiplexers() {
        let glyphs = |variables: &[(&str, &str)], reply| with(variables, reply, |identity, _| identity.glyphs());
        assert_eq!(glyphs(&[], Some("kitty(0.41.1)")), Some(Glyphs::Octant));
        assert_eq!(glyphs(&[], Some("kitty(0.26.5)")), Some(Glyphs::Sextant));
        assert_eq!(glyphs(&[("VTE_VERSION", "7006")], None), Some(Glyphs::Sextant));
        assert_eq!(glyphs(&[], Some("XTerm(379)")), None);
        assert_eq!(glyphs(&[("TMUX", "1"), ("VTE_VERSION", "8000")], Some("kitty(0.41.1)")), None);
        assert_eq!(glyphs(&[("TERM", "linux")], None), Some(Glyphs::Half));
    }

    #[test]
    fn without_a_query_the_innermost_terminal_counts() {
        let vte = ("VTE_VERSION", "8000");
        let xterm = ("TERM", "xterm-256color");
        let cases: [(&[(&str, &str)], _); 9] = [
            (&[("TERM", "xterm-kitty")], Some(Glyphs::Sextant)),
            (&[("TERM", "foot"), vte], Some(Glyphs::Sextant)),
            (&[xterm, ("KONSOLE_VERSION", "221203")], Some(Glyphs::Sextant)),
            (&[xterm, ("KONSOLE_VERSION", "211203")], None),
            (&[("TERM", "alacritty"), vte], None),
            (&[xterm, ("ALACRITTY_WINDOW_ID", "1"), vte], None),
            (&[xterm, ("XTERM_VERSION", "XTerm(379)"), vte], None),
            (
                &[("TERM", "xterm-ghostty"), ("TERM_PROGRAM", "ghostty"), ("TERM_PROGRAM_VERSION", "1.2.0")],
                Some(Glyphs::Octant),
            ),
            (&[("TERM", "xterm-kitty"), ("ZELLIJ", "0")], None),
        ];
        for (variables, expected) in cases {
            assert_eq!(with(variables, None, |identity, _| identity.glyphs()), expected, "{variables:?}");
        }
    }

    #[test]
    fn colour_follows_the_environment_except_where_it_is_known_to_mislead() {
        let depth = |variables: &[(&str, &str)], reply| {
            with(variables, reply, |identity, variable| identity.color_depth(variable))
        };
        assert_eq!(depth(&[("TERM", "xterm-256color")], None), Some(ColorDepth::Ansi256));
        assert_eq!(depth(&[("TERM", "xterm-256color")], Some("XTerm(379)")), Some(ColorDepth::TrueColor));
        assert_eq!(depth(&[("TERM", "screen-256color"), ("COLORTERM", "truecolor")], None), Some(ColorDepth::Ansi256));
        assert_eq!(depth(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")], None), Some(ColorDepth::None));
        assert_eq!(depth(&[("TERM", "linux")], None), Some(ColorDepth::Ansi16));
        assert_eq!(depth(&[("TERM", "xterm"), ("TERM_PROGRAM", "mintty")], None), Some(ColorDepth::TrueColor));
        assert_eq!(depth(&[("TERM", "xterm")], Some("mintty 3.7.4")), Some(ColorDepth::TrueColor));
    }

    #[test]
    fn each_terminal_gets_the_protocol_that_it_animates_well() {
        let protocol = |reply| with(&[], Some(reply), |identity, _| identity.pixel_protocol(true));
        assert_eq!(protocol("ghostty 1.2.0"), Some(PixelProtocol::Kitty));
        assert_eq!(protocol("Konsole 22.12.3"), Some(PixelProtocol::KittyPlaced));
        assert_eq!(protocol("WezTerm 20240203"), Some(PixelProtocol::Iterm2));
        assert_eq!(protocol("iTerm2 3.5.11"), Some(PixelProtocol::Sixel));
        assert_eq!(protocol("tmux 3.5a"), None);
    }
}
