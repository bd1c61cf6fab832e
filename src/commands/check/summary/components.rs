//! Which parts of the results are wrong, where some never are.

use crate::commands::check::{judgement::Judgement, measures::Fault};

/// Too few results say nothing of what is never wrong.
const MIN_WRONG: u64 = 3;

/// Of the wrong results, how many have each part wrong, and how many could have shown it.
#[derive(Default)]
pub struct WrongComponents {
    wrong: [u64; 6],
    between_free_bodies: u64,
    count: u64,
}

const A: usize = 0;
const B: usize = 1;
const NORMAL: usize = 2;
const SURFACE: usize = 3;
const SPIN: usize = 4;
const POSITION: usize = 5;

impl WrongComponents {
    pub fn add(&mut self, judgement: &Judgement, fault: &Fault<'_>) {
        let [a, b] = [A, B].map(|index| fault.wrong_parts(index));
        let [normal, surface, spin] = [0, 1, 2].map(|part| a[part] || b[part]);
        let wrong = [
            a.contains(&true),
            b.contains(&true),
            normal,
            surface,
            spin,
            judgement.position.fails(),
        ];
        self.merge(Self {
            wrong: wrong.map(u64::from),
            between_free_bodies: judgement.expected.collision.wall().is_none().into(),
            count: 1,
        });
    }

    pub fn merge(&mut self, later: Self) {
        self.wrong.iter_mut().zip(later.wrong).for_each(|(count, more)| *count += more);
        self.between_free_bodies += later.between_free_bodies;
        self.count += later.count;
    }

    pub fn statements(&self) -> impl Iterator<Item = &'static str> {
        let is = self.wrong.map(|count| count > 0);
        let body = match (is[A], is[B]) {
            _ if self.between_free_bodies < MIN_WRONG || is[POSITION] => None,
            (true, false) => Some("Only A is wrong."),
            (false, true) => Some("Only B is wrong."),
            _ => None,
        };
        let part = match (is[NORMAL], is[SURFACE], is[SPIN], is[POSITION]) {
            _ if self.count < MIN_WRONG => None,
            (false, false, false, true) => Some("Only the positions are wrong."),
            (false, false, true, false) => Some("Only the spins are wrong."),
            (false, true, _, false) => Some("Only the motion along the surface is wrong."),
            _ => None,
        };
        body.into_iter().chain(part)
    }
}
