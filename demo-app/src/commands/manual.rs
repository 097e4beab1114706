//! Shell completions and the man page, made from the command line's own definition.

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use crate::cli::Cli;

pub fn completions(shell: clap_complete::Shell) -> Result<String> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "viewport3d", &mut script);
    Ok(String::from_utf8(script)?)
}

/// One page for all commands. The view options are the same for each, and are listed once.
pub fn man_page() -> Result<String> {
    let command = Cli::command();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    for section in
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_options_section]
    {
        section(&man, &mut page)?;
    }
    let mut page = String::from_utf8(page)? + ".SH COMMANDS\n";
    for subcommand in command.get_subcommands() {
        let help = |text: Option<&clap::builder::StyledStr>| text.map(ToString::to_string).unwrap_or_default();
        page += &format!(".SS {}\n{}.\n", subcommand.get_name(), help(subcommand.get_about()));
        for argument in subcommand.get_arguments().filter(|argument| argument.get_help_heading().is_none()) {
            let name = argument
                .get_long()
                .map_or_else(|| argument.get_id().as_str().to_uppercase(), |long| format!("\\-\\-{long}"));
            page += &format!(".TP\n\\fB{name}\\fR\n{}\n", help(argument.get_help()));
        }
    }
    Ok(page + &format!(".SH NOTES\n{}\n", command.get_after_help().map(ToString::to_string).unwrap_or_default()))
}
