//! The manual holds for the program, and the code for its own design.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run;

/// Each module may import only those of earlier layers.
const LAYERS: [&str; 15] = [
    "geometry",
    "support",
    "motion words",
    "plotter screen",
    "games",
    "calibration services vision",
    "browser",
    "engine",
    "player",
    "sim",
    "link",
    "session",
    "exhibit web",
    "cli",
    "dev lab",
];
/// Games know nothing of machines, and do no I/O. Machines know nothing of games.
const FORBIDDEN: &[(&str, &str)] = &[
    ("games", "motion"),
    ("games", "plotter"),
    ("games", "support::files"),
    ("games", "support::net"),
    ("plotter", "words"),
    ("vision", "plotter"),
    ("engine", "games::bee"),
    ("engine", "games::letterboxed"),
    ("engine", "games::strands"),
    ("engine", "games::wordle"),
    ("vision/shapes", "games"),
    ("vision/shapes", "vision::readers"),
    ("vision/text", "games"),
    ("vision/text", "vision::readers"),
    ("browser", "games"),
    ("browser", "vision::readers"),
];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Tests may import anything. `name` is a module's path within `src`.
fn is_for_tests(name: &Path) -> bool {
    let mut parts = name.iter().map(|part| part.to_str().unwrap());
    parts.any(|part| ["testing", "tests"].contains(&part) || part.ends_with("_tests"))
}

#[test]
fn only_tests_are_excused_from_the_layers() {
    let names = ["testing", "sim/tests/soak", "nyt/fetch_tests", "games/contest", "web/latest"];
    assert_eq!(names.map(|name| is_for_tests(Path::new(name))), [true, true, true, false, false]);
}

/// The paths that `text` begins with: one, or those of a list in braces.
fn paths_at(text: &str) -> Vec<String> {
    let end = text.find(|sign: char| !sign.is_alphanumeric() && !"_:".contains(sign));
    let (stem, rest) = text.split_at(end.unwrap_or(text.len()));
    let list = rest.strip_prefix('{').and_then(|list| list.split('}').next()).unwrap_or_default();
    list.split(',').map(|item| format!("{stem}{}", item.trim())).collect()
}

#[test]
fn imports_point_one_way() {
    let layer =
        |module: &str| LAYERS.iter().position(|layer| layer.split(' ').any(|it| it == module));
    let sources = files_in(&root().join("src"))
        .into_iter()
        .filter(|it| it.extension().is_some_and(|it| it == "rs"));
    for path in sources {
        let name = path.strip_prefix(root().join("src")).unwrap().with_extension("");
        let module = name.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) || is_for_tests(&name) {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for import in code.split("crate::").skip(1).flat_map(paths_at) {
            let other = import.split("::").next().unwrap();
            let is_allowed = other == module || layer(other).is_none_or(|theirs| theirs < own);
            let is_forbidden = FORBIDDEN
                .iter()
                .any(|&(from, to)| name.starts_with(from) && import.starts_with(to));
            // The documented error type has a variant for Wordle's impossible colours.
            let is_excused = name == Path::new("engine/error");
            assert!(
                is_allowed && (is_excused || !is_forbidden),
                "{} imports {import}",
                path.display()
            );
        }
    }
}

#[test]
fn every_command_in_the_docs_is_understood_and_every_link_leads_somewhere() {
    let pages = files_in(&root().join("docs"))
        .into_iter()
        .filter(|it| it.extension().is_some_and(|it| it == "md"));
    for page in pages.chain([root().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        for line in text
            .lines()
            .filter_map(|line| line.strip_prefix("plotle "))
            .filter(|it| !it.ends_with(['.', ':']))
        {
            // Arguments are checked as they come, so `--help` at the end lets none be wrong.
            let call = line.split(['#', '>', '|', '<']).next().unwrap();
            run(&format!("{call} --help")).ends(0, "");
        }
        for target in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            let is_there =
                target.starts_with("http") || page.parent().unwrap().join(target).exists();
            assert!(is_there, "{} links to {target}", page.display());
        }
    }
}

#[test]
fn the_man_page_has_every_command() {
    let page = run("manual").stdout;
    assert!(
        [".SS plotle play", ".SS plotle bee site", "plotle strands solve today"]
            .iter()
            .all(|it| page.contains(it))
    );
}

#[test]
fn the_help_says_what_each_command_does() {
    assert!(run("--help").ends(0, "").stdout.contains("Play a game of Wordle"));
}

#[cfg(all(target_os = "linux", target_endian = "little"))]
#[test]
fn the_program_can_be_loaded_at_a_random_address() {
    const ELF_POSITION_INDEPENDENT: [u8; 2] = [3, 0];
    assert_eq!(fs::read(env!("CARGO_BIN_EXE_plotle")).unwrap()[16..18], ELF_POSITION_INDEPENDENT);
}
