//! The command line.

mod usage;
mod values;
mod view;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use ratatui_viewport3d::Up;

pub use self::usage::UsageError;
use self::values::one_of;
pub use self::values::{Auto, Size, thickness};
pub use self::view::{ReadOptions, ViewOptions};

/// Browse, preview and inspect 3D models in the terminal: meshes, CAD parts, point clouds, robots and G-code.
#[derive(Debug, Parser)]
#[command(name = "viewport3d", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "In the browser, ? lists the keys and q quits.\n\
                        Exit status: 0 on success, 1 for a file that cannot be read or judged whole, 2 for wrong usage,\n\
                        3 for a defect that `check` finds or a difference that `diff --exit-code` does.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Files and folders to browse, or - for standard input [default: the working folder if it has models, or else the samples]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Start with the model still; Space sets it going
    #[arg(long)]
    pub no_spin: bool,
    #[command(flatten)]
    pub view: ViewOptions,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print one frame, or save it as a PNG
    Render {
        /// The model, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Write to NAME.png or NAME.gif, or as text to NAME.ans or NAME.txt; - prints a PNG
        #[arg(long, short, value_name = "NAME", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
        /// Draw the top, front, side and isometric views on one sheet, at one scale
        #[arg(long)]
        views: bool,
        /// Draw N frames of one turn, as an animated GIF or PNG
        #[arg(long, value_name = "N", requires = "output", conflicts_with = "views", value_parser = clap::value_parser!(u16).range(1..=720))]
        turntable: Option<u16>,
        #[command(flatten)]
        view: ViewOptions,
    },
    /// Find holes and other defects that spoil a print
    Check {
        /// The models, or - for standard input
        #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
        files: Vec<PathBuf>,
        /// Print one line of JSON for each
        #[arg(long)]
        json: bool,
        /// The axis that the printer builds along [default: the file's own, or the custom of its format]
        #[arg(long, allow_hyphen_values = true, value_parser = one_of(Up::ALL, Up::name))]
        up: Option<Up>,
        /// Also find walls thinner than this, in millimetres, or in the units of a file that names none
        #[arg(long, value_name = "SIZE", value_parser = thickness)]
        min_wall: Option<f64>,
        #[command(flatten)]
        read: ReadOptions,
    },
    /// Show how one model differs from another
    Diff {
        #[command(flatten)]
        diff: DiffOptions,
        #[command(flatten)]
        view: ViewOptions,
    },
    /// Print facts about a model
    Info {
        /// The model, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        read: ReadOptions,
    },
    /// Make shapes true in this terminal, and pick its glyphs
    Calibrate,
    /// Print what was detected about this terminal, and from where
    Doctor {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Time the frames of a spinning model, and count their bytes
    Bench {
        /// The model, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// How many frames, 2 degrees apart
        #[arg(long, value_name = "N", default_value_t = 180, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        frames: u32,
        /// How many threads share each frame
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
        threads: u16,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        view: ViewOptions,
    },
    /// Write the built-in samples as files
    Samples {
        /// Where to put them; no file is replaced
        #[arg(value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Debug, Args)]
pub struct DiffOptions {
    /// The older model
    #[arg(value_name = "A", value_hint = ValueHint::FilePath)]
    pub before: PathBuf,
    /// The newer model
    #[arg(value_name = "B", value_hint = ValueHint::FilePath)]
    pub after: PathBuf,
    /// Print the distances as JSON
    #[arg(long)]
    pub json: bool,
    /// Exit with 3 if they differ
    #[arg(long)]
    pub exit_code: bool,
    /// Show them side by side, instead of overlaid and coloured by distance
    #[arg(long)]
    pub side_by_side: bool,
    /// Write a picture, as `render` does
    #[arg(long, short, value_name = "NAME", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
}

impl Cli {
    /// A lone path is browsed even if it has the name of a command that needs more.
    pub fn of_arguments(mut arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        Self::parse_noting_options(&arguments).or_else(|error| {
            let Some(first) = arguments.get_mut(1).filter(|first| error.use_stderr() && Path::new(first).exists())
            else {
                return Err(error);
            };
            *first = Path::new(".").join(&first).into();
            Self::parse_noting_options(&arguments).ok().filter(|cli| cli.paths.len() == 1).ok_or(error)
        })
    }

    /// Tells the view options which of them were given, and are not just at their defaults.
    fn parse_noting_options(arguments: &[OsString]) -> Result<Self, clap::Error> {
        let matches = Self::command().try_get_matches_from(arguments)?;
        let mut cli = Self::from_arg_matches(&matches)?;
        let view = match &mut cli.command {
            None => &mut cli.view,
            Some(Command::Render { view, .. } | Command::Diff { view, .. } | Command::Bench { view, .. }) => view,
            Some(_) => return Ok(cli),
        };
        let matches = matches.subcommand().map_or(&matches, |(_, own)| own);
        let options = ViewOptions::augment_args(clap::Command::default());
        let is_given =
            |option: &&clap::Arg| matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine);
        view.given =
            options.get_arguments().filter(is_given).filter_map(clap::Arg::get_long).map(str::to_owned).collect();
        Ok(cli)
    }
}
