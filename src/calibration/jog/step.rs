//! The steps of the dialogue, and what each asks of the user.

use crate::games::GameKind;
use crate::screen::{Key, Layout};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    MakeRoom,
    /// Before a wiggle of the pen alone.
    Home,
    PenWiggle,
    /// Along the bed's axis with this index.
    AxisWiggle(usize),
    Park,
    Height,
    Measure(Key),
    /// Of a key that an earlier calibration placed.
    TouchUp(Key),
    /// The point that automatic calibration starts from.
    Start,
    /// The point that the touch page is measured from.
    Screen,
    /// The place of a tap that is being taught.
    Spot,
    Review,
    /// What takes the review's place on a screen that is no keyboard.
    Save,
}

impl Step {
    /// A whole calibration. Z stands in for Enter, which must never be pressed.
    pub fn all() -> Vec<Self> {
        let keys = [Key::Letter('q'), Key::Letter('p'), Key::Backspace, Key::Letter('z')];
        [&Self::FOR_A_NEW_MACHINE[..], &keys.map(Self::Measure), &[Self::Review]].concat()
    }

    const FOR_A_NEW_MACHINE: [Self; 6] = [
        Self::MakeRoom,
        Self::PenWiggle,
        Self::AxisWiggle(0),
        Self::AxisWiggle(1),
        Self::Park,
        Self::Height,
    ];

    /// For a screen that is no keyboard.
    pub fn of_landmarks(screen: &Layout, is_machine_known: bool) -> Vec<Self> {
        let start = if is_machine_known { &[Self::Park][..] } else { &Self::FOR_A_NEW_MACHINE };
        let marks = screen.landmarks.iter().map(|landmark| Self::Measure(landmark.key));
        start.iter().copied().chain(marks).chain([Self::Save]).collect()
    }

    /// What comes before automatic calibration, if someone is there to watch.
    pub const BEFORE_AUTO: [Self; 3] = [Self::Home, Self::PenWiggle, Self::Park];

    /// What comes before the touch page is measured. Its first move is long, so new axes are tried.
    pub fn before_touch(is_machine_known: bool) -> Vec<Self> {
        match is_machine_known {
            true => Self::BEFORE_AUTO.into(),
            false => {
                Self::FOR_A_NEW_MACHINE.into_iter().filter(|&step| step != Self::Height).collect()
            }
        }
    }

    /// The keys that a touch-up finds unless it is told otherwise.
    pub const TOUCH_UP_KEYS: [Key; 2] = [Key::Letter('q'), Key::Letter('p')];

    pub fn touching_up(keys: &[Key]) -> Vec<Self> {
        let keys = keys.iter().copied().map(Self::TouchUp);
        [Self::Park].into_iter().chain(keys).chain([Self::Review]).collect()
    }

    /// The key that automatic calibration starts over, and its place in a sentence.
    pub fn start_of(screen: &Layout) -> (Key, &'static str) {
        match GameKind::named(screen.table).and_then(|game| game.entry) {
            Some(rules) => (Key::Cell(rules.start.0), rules.start.1),
            None => (Key::Letter('g'), "G, or a letter beside it"),
        }
    }

    /// Whether the carriage knows its place, and may be jogged.
    pub fn is_homed(self) -> bool {
        !matches!(
            self,
            Self::MakeRoom | Self::Home | Self::PenWiggle | Self::AxisWiggle(_) | Self::Park
        )
    }

    pub fn title(self, screen: &Layout) -> String {
        match self {
            Self::MakeRoom | Self::Home => "Make room".into(),
            Self::PenWiggle => "The pen's direction".into(),
            Self::AxisWiggle(0) => "The first axis".into(),
            Self::AxisWiggle(_) => "The second axis".into(),
            Self::Park => "Park".into(),
            Self::Height => "The pen's height".into(),
            Self::Measure(key) if !screen.is_keyboard() => {
                format!("The point {}", screen.name_of(key))
            }
            Self::Measure(key) | Self::TouchUp(key) => format!("Key {}", key.label()),
            Self::Start | Self::Screen => "The starting point".into(),
            Self::Spot => "The place to tap".into(),
            Self::Review => "Try it, and save".into(),
            Self::Save => "Save".into(),
        }
    }

    pub fn instruction(self, screen: &Layout) -> String {
        match self {
            Self::MakeRoom => "Stand so that the home corner is at the back left. Push the carriage a few \
                centimetres out of that corner, and leave nothing under the stylus: it is about to move.".into(),
            Self::Home => "Push the carriage into its home corner, with nothing under the stylus: it is about to move.".into(),
            Self::PenWiggle => "The stylus moved one way, waited, and came back. Did it dip, rise, or stay still?".into(),
            Self::AxisWiggle(_) => "The carriage moved a little, waited, and came back. Which way did it go first?".into(),
            Self::Park => "Push the carriage into its home corner. Lay the tablet on the bed, clear of that \
                corner, and wake it. The stylus must clear the glass as it is now, by about 3 mm.".into(),
            Self::Height => "Jog over G, or in another game any letter, well away from Enter. Then lower the stylus, one tap at a time, until a letter appears.".into(),
            Self::Measure(key) => format!("Jog until the stylus is over the centre of {}.", screen.describe(key)),
            Self::TouchUp(key) => format!("This is where {} was. Jog to where its centre is now.", key.label()),
            Self::Save => "Save, or go back to measure a point again.".into(),
            Self::Start => format!("Jog until the stylus is over {}.", Self::start_of(screen).1),
            Self::Screen => "Jog until the stylus is over the screen, within 4 cm of its middle.".into(),
            Self::Spot => "Jog until the stylus is over the middle of what it is to tap.".into(),
            Self::Review => "Tap any key to try it. If the stylus is off its centre, jog there and confirm.".into(),
        }
    }
}
