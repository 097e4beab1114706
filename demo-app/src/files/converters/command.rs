//! A converter's list of arguments, and the places in it for the two paths.

use std::ffi::OsString;
use std::path::Path;
use std::process;

use toml_edit::Item;

const INPUT: &str = "{input}";
const OUTPUT: &str = "{output}";
/// What `{output}` is called, in a folder of its own. The arguments add the extension.
pub const OUTPUT_STEM: &str = "model";

/// The program, and then its arguments.
#[derive(Debug, Hash)]
pub struct Command(Vec<String>);

impl Command {
    /// The error continues a sentence about the converter.
    pub fn parse(item: &Item) -> Result<Self, String> {
        let words = item.as_array().and_then(|list| list.iter().map(|word| word.as_str().map(str::to_owned)).collect());
        let words: Vec<String> = words
            .filter(|words: &Vec<_>| !words.is_empty())
            .ok_or("must be a list of strings: the program, and then its arguments")?;
        // Inside a script, a file's name could be run as code.
        let is_own_argument = |word: &str| {
            word.strip_suffix(INPUT)
                .is_some_and(|start| start.is_empty() || start.ends_with('=') && !start.contains([' ', '{']))
        };
        if words[0].contains(INPUT) || words.iter().any(|word| word.contains(INPUT) && !is_own_argument(word)) {
            return Err(format!("must have {INPUT} as an argument of its own, or after `--option=`"));
        }
        match [INPUT, OUTPUT].into_iter().find(|place| !words.iter().any(|word| word.contains(place))) {
            Some(missing) => Err(format!("has no {missing}")),
            None => Ok(Self(words)),
        }
    }

    pub fn program(&self) -> &str {
        &self.0[0]
    }

    /// It runs in `folder`, so that nothing in the browsed one can be taken for the program or its settings.
    pub fn with_paths(&self, input: &Path, folder: &Path) -> process::Command {
        let output = folder.join(OUTPUT_STEM);
        let fill = |word: &String| {
            let filled = |place: &str, path: &Path| {
                word.split_once(place)
                    .map(|(start, end)| [start.as_ref(), path.as_os_str(), end.as_ref()].into_iter().collect())
            };
            filled(INPUT, input).or_else(|| filled(OUTPUT, &output)).unwrap_or_else(|| OsString::from(word))
        };
        let mut command = process::Command::new(self.program());
        command.args(self.0[1..].iter().map(fill)).current_dir(folder);
        command
    }
}
