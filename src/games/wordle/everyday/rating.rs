//! Rates a guess by its classes alone. A cost is the guesses still to be made, summed over the
//! words by their weights.

#[derive(Debug, Clone, Copy, Default)]
pub struct Rating {
    /// No way of going on costs less. It is exact if no class has more than two words.
    pub bound: f32,
    pub estimate: f32,
}

/// The total and the greatest weight of each colouring's words.
pub struct Tally {
    classes: Vec<(f32, f32)>,
    used: Vec<usize>,
}

impl Tally {
    pub fn new(colourings: usize) -> Self {
        Self { classes: vec![(0.0, 0.0); colourings], used: Vec::new() }
    }

    /// Words must come heaviest first.
    pub fn add(&mut self, colouring: usize, weight: f32) {
        let class = &mut self.classes[colouring];
        if class.0 == 0.0 {
            class.1 = weight;
            self.used.push(colouring);
        }
        class.0 += weight;
    }

    /// Rates the words that were added, and forgets them.
    pub fn take(&mut self) -> Rating {
        let (win, mut rating) = (self.classes.len() - 1, Rating::default());
        for colouring in self.used.drain(..) {
            let (total, heaviest) = std::mem::take(&mut self.classes[colouring]);
            let after =
                if colouring == win { Rating::default() } else { of_class(total, heaviest) };
            rating.bound += total + after.bound;
            rating.estimate += total + after.estimate;
        }
        rating
    }
}

/// At best the heaviest word takes one guess and the rest two. The more of them there are, the
/// more take a third: by a curve fitted to searched classes.
pub fn of_class(total: f32, heaviest: f32) -> Rating {
    let (rest, bound) = (total - heaviest, 2.0 * total - heaviest);
    Rating { bound, estimate: bound + rest * 0.1 * (rest / heaviest).sqrt() }
}
