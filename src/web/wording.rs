//! Advice is written for a terminal. A page has tabs in place of commands, and no flags.

use crate::games;

/// A terminal's phrase, and a page's. One that contains another comes before it.
const PHRASES: [(&str, &str); 15] = [
    ("run `plotle calibrate --auto`", "calibrate automatically"),
    ("run `plotle calibrate --touch`", "calibrate by the touch page"),
    ("`plotle calibrate --touch`", "by the touch page"),
    ("run `plotle calibrate --model MODEL`", "calibrate again, with that plotter chosen"),
    ("run `plotle calibrate` with --camera again", "calibrate again with the camera"),
    ("run `plotle calibrate`", "go to Calibrate"),
    ("with `plotle calibrate`", "under Calibrate"),
    ("try heights with `plotle pen down --height`", "try heights under Calibrate, with Test"),
    ("name one with --camera", "choose one under Set up"),
    ("choose one with --port", "unplug the others, or set port in the calibration's [plotter]"),
    ("check --port, and the model", "check the port and the model"),
    ("add --fold-accents; if not, leave", "use a list without them; if not, leave"),
    (" (`plotle motors off` frees it)", ""),
    ("run this again with --parked, or from a terminal, where it asks", "say so when a game asks"),
    ("run `plotle motors off` and park it", "park it when a game asks"),
];

/// Each begins a step or an alternative that the rest can do without.
const JOINTS: [&str; 5] = ["\n", "; ", ". ", ", or ", ", and "];

/// `advice` in a page's terms. A part that only a terminal can follow is left out, and that may be all.
pub fn for_a_page(advice: &str) -> Option<String> {
    let mut advice = advice.to_owned();
    for game in games::ALL {
        let command = format!("with `plotle calibrate --game {}`", game.name);
        advice = advice.replace(&command, "under Calibrate");
    }
    let advice = PHRASES.iter().fold(advice, |advice, (old, new)| advice.replace(old, new));
    without_commands(&advice, &JOINTS)
}

fn without_commands(text: &str, joints: &[&str]) -> Option<String> {
    if !names_a_command(text) {
        return Some(text.into());
    }
    let (joint, finer) = joints.split_first()?;
    let parts = Vec::from_iter(text.split(joint).filter_map(|part| without_commands(part, finer)));
    (!parts.is_empty()).then(|| parts.join(joint))
}

fn names_a_command(text: &str) -> bool {
    let is_flag = |word: &str| word.strip_prefix("--").is_some_and(|name| !name.is_empty());
    text.contains("`plotle ") || text.split_whitespace().any(is_flag)
}

#[cfg(test)]
mod tests {
    use crate::engine::PlayError;
    use crate::plotter::PlotterError;
    use crate::web::Problem;

    #[test]
    fn every_phrase_is_still_in_some_advice() {
        let (mut folders, mut source) = (vec![std::path::PathBuf::from("src")], String::new());
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                match std::fs::read_to_string(&path) {
                    _ if path.is_dir() => folders.push(path),
                    Ok(text) if !path.ends_with("wording.rs") => source += &text,
                    _ => {}
                }
            }
        }
        // A long string is continued on the next line.
        let source = String::from_iter(source.split("\\\n").map(str::trim_start));
        for (phrase, _) in super::PHRASES {
            assert!(source.contains(phrase), "{phrase}");
        }
    }

    #[test]
    fn advice_names_a_tab_or_keeps_what_a_page_can_follow() {
        let help = |error: PlayError| Problem::of(&error).help;
        for (error, expected) in [
            (PlotterError::NotFound.into(), "plug it in with a cable that carries data"),
            (PlotterError::NoSuchPort("x".into()).into(), "check the cable"),
            (
                PlotterError::NotParked.into(),
                "push the carriage into its home corner, with the stylus up; then say so when a game asks",
            ),
            (
                PlayError::OtherKeyboard,
                "calibrate automatically on this page, or by the touch page once for any",
            ),
            (
                PlayError::NeedsCamera,
                "play with the camera that it was made with, or go to Calibrate",
            ),
        ] {
            assert_eq!(help(error).as_deref(), Some(expected));
        }
        assert_eq!(help(PlayError::RefusesEverything(40)), None);
        let lines = help(PlayError::TapsKeepMissing).unwrap();
        assert!(lines.lines().count() == 5 && lines.contains("under Calibrate"), "{lines}");
    }
}
