//! Shortens a name by leaving out the words that its neighbours have too.

use super::words;
use crate::text::{shortened, width};

/// At most `columns` wide. It keeps each word at which it parts from one of the `others`, and then the rarest of the rest.
pub fn distinct<'a>(name: &str, others: impl Iterator<Item = &'a str>, columns: usize) -> String {
    if width(name) <= columns {
        return name.into();
    }
    let own = words::split(name);
    let others: Vec<Vec<&str>> = others.filter(|&other| other != name).map(words::split).collect();
    let mut forks: Vec<usize> =
        others.iter().map(|other| own.iter().zip(other).take_while(|(one, other)| one == other).count()).collect();
    // Of a path, the file's own name tells the most.
    forks.extend(own[..own.len() - 1].iter().rposition(|word| word.ends_with(['/', '\\'])).map(|folder| folder + 1));
    // Of words that are as rare, those beside a fork need no `…` of their own.
    let from_fork = |place: usize| forks.iter().map(|fork| fork.abs_diff(place)).min().unwrap_or(place);
    let mut by_worth: Vec<usize> = (0..own.len()).collect();
    by_worth.sort_by_cached_key(|&place| match forks.contains(&place) {
        // The last fork parts it from the name that is most like it.
        true => (0, own.len() - place),
        false => (1 + others.iter().filter(|other| other.contains(&own[place])).count(), from_fork(place)),
    });
    let mut is_kept = vec![false; own.len()];
    for place in by_worth {
        is_kept[place] = true;
        let text = joined(&own, &is_kept);
        if width(&text) > columns && forks.contains(&place) {
            return shortened(text.trim_end_matches('…'), columns);
        }
        is_kept[place] = width(&text) <= columns;
    }
    if is_kept.contains(&true) { joined(&own, &is_kept) } else { shortened(name, columns) }
}

/// With one `…` for each run of words that is left out, and for the separators before it.
fn joined(words: &[&str], is_kept: &[bool]) -> String {
    let mut text = String::new();
    for (word, &is_kept) in words.iter().zip(is_kept) {
        if is_kept {
            text += word;
        } else if !text.ends_with('…') {
            text.truncate(text.trim_end_matches(['_', '-', ' ', '.']).len());
            text.push('…');
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown<const N: usize>(names: [&str; N], columns: usize) -> [String; N] {
        names.map(|name| distinct(name, names.into_iter(), columns))
    }

    #[test]
    fn the_part_that_differs_stays() {
        let names = ["extruder_motor_left_mount_v2.stl", "extruder_motor_right_mount_v2.stl"];
        assert_eq!(shown(names, 16), ["…motor_left…v2…", "…motor_right…v2…"]);
        let names = ["parts/old/bracket.stl", "parts/new/bracket.stl"];
        assert_eq!(shown(names, 14), ["…old/bracket…", "…new/bracket…"]);
    }

    #[test]
    fn names_fit_any_width_and_differ_where_there_is_room() {
        let names = [
            "SM_Prop_Barrel_Wood_01_LOD0.fbx",
            "SM_Prop_Barrel_Wood_02_LOD0.fbx",
            "SM_Prop_Barrel_Wood_02_LOD0.obj",
            "SM_Prop_Barrel_Metal_02_LOD0.fbx",
            "SM_Env_Barrel_Metal_02_LOD0.fbx",
            "模型模型模型模型模型模型模型模型.obj",
        ];
        for columns in 0..40 {
            let shown = shown(names, columns);
            assert!(shown.iter().all(|name| width(name) <= columns), "{shown:?}");
            assert!(columns < 14 || (1..names.len()).all(|place| !shown[..place].contains(&shown[place])), "{shown:?}");
        }
    }
}
