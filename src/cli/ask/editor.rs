//! One row of tiles being coloured in. Typing and toggling both lead to the line that a pipe gives.

use crossterm::event::KeyCode;

use crate::games::wordle::{Mark, Marks};

const MAX_TYPED: usize = 24;

#[derive(Debug)]
pub struct Editor {
    pub typed: String,
    /// None until the user acts, so that one stray Enter cannot commit a row of greys.
    toggled: Option<Vec<Mark>>,
    length: usize,
    cursor: usize,
}

impl Editor {
    pub fn new(length: usize) -> Self {
        Self { typed: String::new(), toggled: None, length, cursor: 0 }
    }

    /// Gives the finished line after Enter.
    pub fn press(&mut self, key: KeyCode) -> Option<String> {
        match key {
            KeyCode::Enter if !self.typed.is_empty() => return Some(self.typed.clone()),
            KeyCode::Enter => match &self.toggled {
                Some(tiles) => return Some(Marks::new(tiles).to_string()),
                None => self.adjust(0, 0),
            },
            KeyCode::Left => self.adjust(self.length - 1, 0),
            KeyCode::Right | KeyCode::Tab => self.adjust(1, 0),
            KeyCode::Up => self.adjust(0, 1),
            KeyCode::Down => self.adjust(0, 2),
            KeyCode::Char(' ') if self.typed.is_empty() => self.adjust(0, 1),
            KeyCode::Char(character) if self.typed.chars().count() < MAX_TYPED => {
                self.typed.push(character)
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => *self = Self::new(self.length),
            _ => {}
        }
        None
    }

    /// The colours to show: those typed so far, or else those toggled.
    pub fn tiles(&self) -> Vec<Option<Mark>> {
        let marks = match &self.toggled {
            Some(tiles) if self.typed.is_empty() => tiles.to_vec(),
            _ => Mark::from_symbols(&self.typed).unwrap_or_default(),
        };
        (0..self.length).map(|place| marks.get(place).copied()).collect()
    }

    /// The tile that toggling would change, unless the user is typing.
    pub fn cursor(&self) -> Option<usize> {
        self.typed.is_empty().then_some(self.cursor)
    }

    /// Moves right by `places`, and turns that tile on by `colours`, both round and round.
    fn adjust(&mut self, places: usize, colours: usize) {
        let mut tiles: Vec<_> =
            self.tiles().iter().map(|mark| mark.unwrap_or(Mark::Grey)).collect();
        self.cursor = (self.cursor + places) % self.length;
        let tile = &mut tiles[self.cursor];
        *tile = [Mark::Grey, Mark::Yellow, Mark::Green][(*tile as usize + colours) % 3];
        self.toggled = Some(tiles);
        self.typed.clear();
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{Backspace, Char, Down, Enter, Left, Right};

    use super::*;

    fn line(keys: &[KeyCode]) -> Option<String> {
        let mut editor = Editor::new(5);
        keys.iter().find_map(|&key| editor.press(key))
    }

    #[test]
    fn tiles_are_toggled_with_the_arrows_and_space() {
        let keys = [Char(' '), Right, Char(' '), Char(' '), Left, Left, Down, Enter];
        assert_eq!(line(&keys).unwrap(), "ygbbg");
    }

    #[test]
    fn typed_marks_can_be_mended_by_toggling() {
        assert_eq!(line(&[Char('g'), Char('2'), Right, Down, Enter]).unwrap(), "gybbb");
    }

    #[test]
    fn words_are_passed_on_as_typed() {
        assert_eq!(line(&[Char('x'), Backspace, Char('u'), Enter]).unwrap(), "u");
    }

    #[test]
    fn five_greys_take_a_second_enter() {
        assert_eq!(line(&[Enter]), None);
        assert_eq!(line(&[Enter, Enter]).unwrap(), "bbbbb");
    }
}
