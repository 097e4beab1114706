//! Hands images to a terminal on this machine as temporary files, which it deletes once it has read them.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use crate::pixels::payload::push_base64;

/// A terminal with this many to read is behind. It then gets images as bytes, which hold the program back.
const MOST_UNREAD: usize = 3;
/// After this many such images, the oldest file is taken to have never reached it.
const MOST_REFUSALS: u8 = 60;

/// The file is deleted when its path is dropped.
fn write(bytes: &[u8]) -> io::Result<TempPath> {
    let shared_memory = Path::new("/dev/shm");
    let folder = if shared_memory.is_dir() { shared_memory.into() } else { std::env::temp_dir() };
    // kitty deletes only a file with these words in its name.
    let mut file = tempfile::Builder::new().prefix("tty-graphics-protocol-").tempfile_in(folder)?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// A question for the terminal, and the file of one pixel that it must read to say yes.
pub(crate) struct Probe {
    pub question: String,
    _file: TempPath,
}

impl Probe {
    pub fn new() -> io::Result<Self> {
        let file = write(&[0; 3])?;
        let mut path = Vec::new();
        push_base64(file.as_os_str().as_encoded_bytes(), &mut path)?;
        let question = format!("\x1b_Ga=q,i=1,f=24,s=1,v=1,t=t;{}\x1b\\", String::from_utf8_lossy(&path));
        Ok(Self { question, _file: file })
    }
}

#[derive(Default)]
pub(in crate::pixels) struct Files {
    unread: VecDeque<TempPath>,
    refusals: u8,
}

impl Files {
    /// `None` if the image must go as bytes.
    pub fn offer(&mut self, png: &[u8]) -> Option<&Path> {
        self.unread.retain(|path| path.exists());
        if self.unread.len() >= MOST_UNREAD {
            self.refusals += 1;
            if self.refusals < MOST_REFUSALS {
                return None;
            }
            self.unread.pop_front();
        }
        self.refusals = 0;
        self.unread.push_back(write(png).ok()?);
        self.unread.back().map(|path| &**path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_do_not_pile_up_and_none_is_left_behind() {
        let mut files = Files::default();
        let paths: Vec<_> = (0..10).filter_map(|number| files.offer(&[number]).map(Path::to_owned)).collect();
        assert_eq!(paths.len(), MOST_UNREAD);
        assert_eq!(std::fs::read(&paths[1]).unwrap(), [1]);
        std::fs::remove_file(&paths[0]).unwrap();
        assert!(files.offer(&[0]).is_some(), "the terminal has read one");
        drop(files);
        assert!(paths.iter().all(|path| !path.exists()));
    }
}
