use miette::Diagnostic;
use thiserror::Error;

/// Why a picture was not read. Rows are numbered from 1.
///
/// They are ordered by how far the reader got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ReadError {
    #[error("no board was found")]
    #[diagnostic(help(
        "close any dialog, and show the whole board, in focus and at least 150 pixels wide"
    ))]
    NoBoard,

    #[error("the tiles that show make no whole Wordle board")]
    #[diagnostic(help("it may be another game, or a board that is cropped or under a dialog"))]
    Partial,

    #[error("these tiles are not a game of Wordle")]
    #[diagnostic(help("for a game with other words, give its list with --guesses"))]
    NotWordle,

    #[error("the board's letters are unclear")]
    #[diagnostic(help("move the camera closer, and check its focus"))]
    Illegible,

    #[error("a part of the board is hidden")]
    #[diagnostic(help(
        "wait for any message to go, and keep the arm and reflections off the board"
    ))]
    Obscured,

    #[error("a part of the board is outside the picture")]
    #[diagnostic(help("show the whole board"))]
    CutOff,

    #[error("the colours behind the letters are unclear")]
    #[diagnostic(help("shade the screen from lamps, or lower the camera's exposure"))]
    UnclearFills,

    #[error("too little of the board shows")]
    #[diagnostic(help("close any dialog, and move what is in the way"))]
    Covered,

    #[error("glare has washed the board out")]
    #[diagnostic(help("shade the screen from lamps, or lower the camera's exposure"))]
    Glare,

    #[error("row {0} is partly hidden")]
    #[diagnostic(help(
        "wait for any message to go, and keep the arm and reflections off the board"
    ))]
    Hidden(usize),

    #[error("a tile of row {0} is in mid-flip")]
    #[diagnostic(help("wait until the tiles are still"))]
    Flipping(usize),

    #[error("the letters of row {0} are unclear")]
    #[diagnostic(help("move the camera closer, and check its focus"))]
    UnclearLetters(usize),

    #[error("the colours of row {0} are unclear")]
    #[diagnostic(help("shade the screen from lamps, or lower the camera's exposure"))]
    UnclearColours(usize),

    #[error("this game has colours of its own, and the rows do not yet show what each means")]
    #[diagnostic(help("play another row, or give the marks yourself"))]
    TwoMeanings,

    #[error("the board is for words of {0} letters, and the word list is not")]
    #[diagnostic(help("give --length {0}, or this game's own list"))]
    OtherLength(usize),

    #[error("no word gives the colours on this board")]
    #[diagnostic(help("for a game with other words, give its list with --guesses"))]
    Impossible,

    #[error("the picture is a mirror image")]
    #[diagnostic(help("flip it left to right, or turn the camera's mirroring off"))]
    Mirrored,

    #[error("there is more than one board")]
    #[diagnostic(help("crop the picture to one"))]
    Several,

    #[error("the game that shows is {0}")]
    #[diagnostic(help(
        "show the game that you meant, or use that game's command; `plotle read --game auto` reads any of them"
    ))]
    OtherGame(&'static str),
}
