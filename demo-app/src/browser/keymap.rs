//! The one table that keys, menus and help all come from.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_viewport3d::CameraAction::*;
use ratatui_viewport3d::Key;
use ratatui_viewport3d::camera::Preset;

use super::action::Action::{self, *};
use super::action::Tool;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shortcut(KeyCode, KeyModifiers);

/// One row of a menu or of the help. Several bindings share a row if they are one gesture.
#[derive(Debug)]
pub struct Command {
    pub label: &'static str,
    pub bindings: &'static [(Shortcut, Action)],
}

#[derive(Debug)]
pub struct Group {
    pub title: &'static str,
    pub scope: Scope,
    pub commands: &'static [Command],
}

/// When a group's keys hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Always, and it is a menu too. A menu row does its first binding.
    Menu,
    Always,
    /// While this tool is open. They then come before any other meaning.
    Tool(Tool),
    /// While the ruler is out, even before those.
    Measuring,
}

const fn key(character: char) -> Shortcut {
    plain(KeyCode::Char(character))
}

const fn plain(code: KeyCode) -> Shortcut {
    Shortcut(code, KeyModifiers::NONE)
}

const fn shift(code: KeyCode) -> Shortcut {
    Shortcut(code, KeyModifiers::SHIFT)
}

const fn control(character: char) -> Shortcut {
    Shortcut(KeyCode::Char(character), KeyModifiers::CONTROL)
}

macro_rules! commands {
    ($($label:literal: $($binding:expr),+;)+) => {
        &[$(Command { label: $label, bindings: &[$($binding),+] }),+]
    };
}

pub static GROUPS: &[Group] = &[
    Group {
        title: "File",
        scope: Scope::Menu,
        commands: commands! {
            "Open": (plain(KeyCode::Enter), Enter);
            "Parent folder": (plain(KeyCode::Backspace), GoUp);
            "Go to path": (key('o'), GoTo);
            "Samples": (key('*'), Samples);
            "Filter": (key('/'), Filter);
            "Search below": (key('f'), Search);
            "Sort by": (key('Y'), CycleSort);
            "All files": (key('H'), AllFiles);
            "Reload": (key('R'), Reload);
            "Save as PNG": (key('p'), SavePng);
            "Save as text": (key('P'), SaveText);
            "Quit": (key('q'), Quit), (control('c'), Quit);
        },
    },
    Group {
        title: "Camera",
        scope: Scope::Menu,
        commands: commands! {
            "Spin": (key(' '), Spin);
            "Spin at start": (key('_'), SpinAtStart);
            "Zoom in": (key('+'), Steer(ZoomIn)), (key('='), Steer(ZoomIn));
            "Zoom out": (key('-'), Steer(ZoomOut));
            "Front": (key('1'), GlideTo(Preset::Front));
            "Side": (key('2'), GlideTo(Preset::Side));
            "Top": (key('3'), GlideTo(Preset::Top));
            "Isometric": (key('4'), GlideTo(Preset::Isometric));
            "Reset the camera": (key('0'), ResetCamera);
            "Projection": (key('5'), CycleProjection);
            "Up axis": (key('u'), CycleUp);
            "Fit outliers too": (key('9'), FitOutliers);
            "Keep between files": (key('y'), KeepCamera);
        },
    },
    Group {
        title: "Style",
        scope: Scope::Menu,
        commands: commands! {
            "Shading": (key('v'), CycleShading);
            "Look": (key('l'), CycleLook);
            "Edges": (key('e'), CycleEdges);
            "Colour by": (key('M'), CycleColorBy);
            "Colour map": (key('V'), CycleColorMap);
            "Hold colour range": (key('U'), HoldColorRange);
            "Larger points": (key(')'), PointSize(1));
            "Smaller points": (key('('), PointSize(-1));
            "Cavity shading": (key('O'), Occlusion);
            "Shadows": (key('h'), Shadows);
            "Glyphs": (key('t'), CycleGlyphs);
            "Colours": (key('C'), CycleColorDepth);
            "Quality": (key('n'), CycleQuality);
            "Coverage": (key('N'), CycleCoverage);
            "Detail levels": (key('T'), CycleLod);
            "Low bandwidth": (key('B'), LowBandwidth);
            "Reset the style": (key('Z'), ResetStyle);
            "Calibrate": (key('c'), Calibrate);
        },
    },
    Group {
        title: "Tools",
        scope: Scope::Menu,
        commands: commands! {
            "Ground grid": (key('G'), Grid);
            "Axes": (key('x'), Axes);
            "Bounding box": (key('b'), BoundingBox);
            "Section plane": (key('X'), CycleSection);
            "Cut deeper": (key('<'), MoveSection(-0.04));
            "Cut less": (key('>'), MoveSection(0.04));
            "Play animation": (key(';'), Play);
            "Step forward": (key('.'), Scrub(1.0));
            "Step back": (key(','), Scrub(-1.0));
            "List of clips": (key('\''), Clips);
            "Next clip": (key(']'), CycleClip(1));
            "Previous clip": (key('['), CycleClip(-1));
            "Layer up": (key('}'), Layer(1));
            "Layer down": (key('{'), Layer(-1));
            "One layer alone": (key('^'), OneLayer);
        },
    },
    Group {
        title: "Inspect",
        scope: Scope::Menu,
        commands: commands! {
            "Check for defects": (key('!'), Check);
            "Thin walls": (key('%'), ThinWalls);
            "Parts and joints": (plain(KeyCode::Tab), Parts);
            "Materials, textures": (key('&'), Materials);
            "Compare with this": (key('~'), Compare);
            "Measure": (key('r'), Measure);
            "Dimensions": (key('#'), Dimensions);
            "Names of parts": (key('"'), Labels);
        },
    },
    Group {
        title: "View",
        scope: Scope::Menu,
        commands: commands! {
            "Gallery": (key('g'), Gallery);
            "Four views": (key('6'), FourViews);
            "Dashboard": (key('7'), Dashboard);
            "Its next pane": (key('8'), NextPane);
            "Model alone": (key('z'), Alone);
            "File list": (key('F'), List);
            "Stats": (key('i'), Stats);
            "Find a command": (key(':'), Palette), (control('p'), Palette);
            "Help": (key('?'), Help);
        },
    },
    Group {
        title: "Moving about",
        scope: Scope::Always,
        commands: commands! {
            "Select, or tilt": (plain(KeyCode::Up), Arrow(Key::Up)), (plain(KeyCode::Down), Arrow(Key::Down));
            "Turn the model": (plain(KeyCode::Left), Arrow(Key::Left)), (plain(KeyCode::Right), Arrow(Key::Right));
            "Next, previous": (key('j'), Step(1)), (key('k'), Step(-1));
            "Page": (plain(KeyCode::PageUp), Page(-1)), (plain(KeyCode::PageDown), Page(1));
            "First, last": (plain(KeyCode::Home), Step(isize::MIN)), (plain(KeyCode::End), Step(isize::MAX));
            "Orbit": (key('w'), Steer(OrbitUp)), (key('a'), Steer(OrbitLeft)), (key('s'), Steer(OrbitDown)), (key('d'), Steer(OrbitRight));
            "Pan": (shift(KeyCode::Up), Steer(PanUp)), (shift(KeyCode::Left), Steer(PanLeft)), (shift(KeyCode::Down), Steer(PanDown)), (shift(KeyCode::Right), Steer(PanRight));
            "Fly": (key('W'), Steer(FlyForward)), (key('A'), Steer(FlyLeft)), (key('S'), Steer(FlyBack)), (key('D'), Steer(FlyRight));
            "Rise, sink": (key('E'), Steer(FlyUp)), (key('Q'), Steer(FlyDown));
            "Look around": (key('I'), Steer(TurnUp)), (key('J'), Steer(TurnLeft)), (key('K'), Steer(TurnDown)), (key('L'), Steer(TurnRight));
            "Menus": (key('m'), OpenMenu), (plain(KeyCode::F(10)), OpenMenu);
            "Back": (plain(KeyCode::Esc), Back);
            "Suspend": (control('z'), Suspend);
        },
    },
    Group {
        title: "While checking",
        scope: Scope::Tool(Tool::Check),
        commands: commands! {
            "Visit the defects": (key('n'), Visit(1)), (key('N'), Visit(-1));
        },
    },
    Group {
        title: "Among the parts",
        scope: Scope::Tool(Tool::Parts),
        commands: commands! {
            "Select a part": (plain(KeyCode::Up), Arrow(Key::Up)), (plain(KeyCode::Down), Arrow(Key::Down));
            "Move its joint": (plain(KeyCode::Left), Arrow(Key::Left)), (plain(KeyCode::Right), Arrow(Key::Right));
            "Hide": (key('h'), HidePart);
            "Isolate": (key('i'), IsolatePart);
            "Fit to it": (plain(KeyCode::Enter), FitPart);
            "Show all": (key('H'), ShowAllParts);
        },
    },
    Group {
        title: "Among the materials",
        scope: Scope::Tool(Tool::Materials),
        commands: commands! {
            "Map by itself": (plain(KeyCode::Enter), MapAlone);
        },
    },
    Group {
        title: "While measuring",
        scope: Scope::Measuring,
        commands: commands! {
            "Move the cursor": (plain(KeyCode::Up), MoveCursor(Key::Up)), (plain(KeyCode::Left), MoveCursor(Key::Left)), (plain(KeyCode::Down), MoveCursor(Key::Down)), (plain(KeyCode::Right), MoveCursor(Key::Right));
            "Next circle": (key('n'), NextCircle(1)), (key('N'), NextCircle(-1));
            "Pick the point": (plain(KeyCode::Enter), PickPoint);
            "Start anew": (plain(KeyCode::Backspace), ClearRuler);
        },
    },
    Group {
        title: "While comparing",
        scope: Scope::Tool(Tool::Compare),
        commands: commands! {
            "Greatest change": (key('n'), Visit(1));
            "Side by side": (key('|'), SideBySide);
        },
    },
];

pub fn menus() -> impl Iterator<Item = &'static Group> + Clone {
    GROUPS.iter().filter(|group| group.scope == Scope::Menu)
}

/// The rows of the menu with this number.
pub fn menu(number: usize) -> &'static [Command] {
    menus().nth(number).map_or(&[], |group| group.commands)
}

fn bindings(is_meant: impl Fn(Scope) -> bool) -> impl Iterator<Item = &'static (Shortcut, Action)> {
    let groups = GROUPS.iter().filter(move |group| is_meant(group.scope));
    groups.flat_map(|group| group.commands).flat_map(|command| command.bindings)
}

/// The key as it is meant. Windows reports AltGr, with which many keyboards type `{` or `~`, as Ctrl and Alt.
pub fn without_alt_gr(mut event: KeyEvent) -> KeyEvent {
    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
    // With a plain letter or digit, the two were really held.
    if event.modifiers.contains(ALT_GR) && event.code.as_char().is_some_and(|typed| !typed.is_ascii_alphanumeric()) {
        event.modifiers -= ALT_GR;
    }
    event
}

/// The key that followed Esc, if this is the two of them. tmux or ssh joins them when they come close together, and that
/// reads as Alt. The app has no keys with Alt, but a prompt that `is_editing` takes some for whole words.
pub fn after_escape(event: KeyEvent, is_editing: bool) -> Option<KeyEvent> {
    use KeyCode::{Backspace, Char, Left, Right};
    let edits_words = is_editing && matches!(event.code, Char('b' | 'f' | 'd') | Backspace | Left | Right);
    // Windows reports the keys themselves.
    let is_joined = cfg!(unix) && event.modifiers.contains(KeyModifiers::ALT) && !edits_words;
    is_joined.then(|| KeyEvent { modifiers: event.modifiers - KeyModifiers::ALT, ..event })
}

/// `modes` are the scopes that are in force beside the usual ones, the foremost first.
pub fn action(event: KeyEvent, modes: &[Scope]) -> Option<Action> {
    // The case of a character already says whether Shift was held.
    let is_character = matches!(event.code, KeyCode::Char(_));
    let pressed =
        Shortcut(event.code, if is_character { event.modifiers - KeyModifiers::SHIFT } else { event.modifiers });
    let scopes = modes.iter().chain(&[Scope::Menu, Scope::Always]);
    let mut all = scopes.flat_map(|&meant| bindings(move |scope| scope == meant));
    all.find(|(shortcut, _)| *shortcut == pressed).map(|&(_, action)| action)
}

/// The name of the first key that does `action`.
pub fn key_name(action: Action) -> String {
    bindings(|_| true).find(|binding| binding.1 == action).map(|(shortcut, _)| shortcut.name()).unwrap_or_default()
}

impl Shortcut {
    pub fn name(self) -> String {
        let name = match self.0 {
            KeyCode::Up => "↑".into(),
            KeyCode::Down => "↓".into(),
            KeyCode::Left => "←".into(),
            KeyCode::Right => "→".into(),
            KeyCode::PageUp => "PgUp".into(),
            KeyCode::PageDown => "PgDn".into(),
            KeyCode::Backspace => "Bksp".into(),
            other => other.to_string(),
        };
        match self.1 {
            KeyModifiers::CONTROL => format!("Ctrl-{}", name.to_uppercase()),
            KeyModifiers::SHIFT => format!("Shift-{name}"),
            _ => name,
        }
    }
}

impl Command {
    pub fn action(&self) -> Action {
        self.bindings[0].1
    }

    /// All of its keys, with a shared Shift named once.
    pub fn keys(&self) -> String {
        let names: Vec<String> = self.bindings.iter().map(|(shortcut, _)| shortcut.name()).collect();
        names.join(" ").replace(" Shift-", "")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for own in GROUPS.iter().map(|group| group.scope) {
            let modes = if matches!(own, Scope::Menu | Scope::Always) { &[][..] } else { &[own] };
            for &(shortcut, meaning) in bindings(|scope| scope == own) {
                assert_eq!(action(KeyEvent::new(shortcut.0, shortcut.1), modes), Some(meaning), "{}", shortcut.name());
            }
        }
    }

    #[test]
    fn the_manual_names_every_character_key() {
        // A packaged crate has no manual.
        let Ok(manual) = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/app.md")) else {
            return;
        };
        let typed =
            bindings(|_| true).filter_map(|(Shortcut(code, held), _)| code.as_char().filter(|_| held.is_empty()));
        let missing: String = typed.filter(|&key| key != ' ' && !manual.contains(&format!("`{key}`"))).collect();
        assert_eq!(missing, "");
    }

    #[test]
    fn alt_gr_types_its_character() {
        let with_both = |typed| KeyEvent::new(KeyCode::Char(typed), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(['}', 'q'].map(|typed| action(without_alt_gr(with_both(typed)), &[])), [Some(Layer(1)), None]);
    }

    #[test]
    fn the_promised_keys_stay() {
        for (character, promised) in [('q', Quit), (' ', Spin), ('?', Help), ('c', Calibrate), ('/', Filter)] {
            assert_eq!(action(KeyCode::Char(character).into(), &[]), Some(promised));
        }
    }
}
