//! Which parts of the results are wrong, where some never are.

use enumset::{EnumSet, EnumSetType};

use crate::analysis::{
    Both, SIDES,
    audit::{judgement::Judgement, symptoms::Fault},
};

/// Too few results say nothing of what is never wrong.
const MIN_WRONG: u64 = 3;

#[derive(EnumSetType)]
enum Component {
    AlongNormal,
    AlongSurface,
    Spin,
    Position,
}

/// What is wrong in any of the wrong results, and how many could have shown it.
#[derive(Default)]
pub struct WrongComponents {
    components: EnumSet<Component>,
    bodies: Both<bool>,
    between_free_bodies: u64,
    count: u64,
}

impl WrongComponents {
    pub fn add(&mut self, judgement: &Judgement, fault: &Fault<'_>) {
        for side in SIDES {
            let [normal, surface, spin] = fault.wrong_parts(side);
            let parts = [
                (Component::AlongNormal, normal),
                (Component::AlongSurface, surface),
                (Component::Spin, spin),
            ];
            for (component, is_wrong) in parts {
                if is_wrong {
                    self.components |= component;
                    self.bodies[side] = true;
                }
            }
        }
        if judgement.position.fails() {
            self.components |= Component::Position;
        }
        self.between_free_bodies += u64::from(judgement.expected.collision.wall().is_none());
        self.count += 1;
    }

    pub fn merge(&mut self, later: Self) {
        self.components |= later.components;
        self.bodies = SIDES.map(|side| self.bodies[side] || later.bodies[side]);
        self.between_free_bodies += later.between_free_bodies;
        self.count += later.count;
    }

    pub fn statements(&self) -> impl Iterator<Item = &'static str> {
        let wrong = self.components;
        let body = match self.bodies {
            _ if self.between_free_bodies < MIN_WRONG || wrong.contains(Component::Position) => {
                None
            }
            [true, false] => Some("Only A is wrong."),
            [false, true] => Some("Only B is wrong."),
            _ => None,
        };
        let part = if self.count < MIN_WRONG {
            None
        } else if wrong == Component::Position {
            Some("Only the positions are wrong.")
        } else if wrong == Component::Spin {
            Some("Only the spins are wrong.")
        } else if wrong - Component::Spin == Component::AlongSurface {
            Some("Only the motion along the surface is wrong.")
        } else {
            None
        };
        body.into_iter().chain(part)
    }
}
