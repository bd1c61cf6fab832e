//! The touches of one instant: those of some balls, of the movable balls that they touch, and so on.

use std::iter::successors;

use super::{
    clock::Time,
    description::{Pair, Partner},
    grid::Grid,
    outcome::SceneError,
    world::World,
};
use crate::physics::{
    error::Error,
    vector::{Normal, Vector, length},
};

#[derive(Clone, Copy)]
pub struct ActiveContact {
    pub pair: Pair,
    /// From A to B.
    pub normal: Normal,
    /// Negative for an overlap.
    pub gap: f64,
    /// The touches before this one of A and of B.
    earlier: [Option<u32>; 2],
}

impl ActiveContact {
    /// `(v_B − v_A) · n`
    #[inline(always)]
    pub fn closing_speed(&self, world: &World, now: Time) -> f64 {
        let velocity = |ball: usize| world.flights[ball].at(now).velocity;
        let of_b =
            if let Partner::Ball(ball) = self.pair.b { velocity(ball) } else { Vector::zeros() };
        (of_b - velocity(self.pair.a)).dot(&self.normal.get())
    }
}

#[derive(Clone, Copy, Default)]
struct Membership {
    is_member: bool,
    is_searched: bool,
    is_changed: bool,
    last_touch: Option<u32>,
}

/// It is cleared and refilled, so an instant allocates nothing.
pub struct Cluster {
    pub touches: Vec<ActiveContact>,
    /// The balls that have begun a new flight.
    pub changed: Vec<usize>,
    members: Vec<usize>,
    memberships: Vec<Membership>,
}

impl Cluster {
    pub fn new(balls: usize) -> Self {
        let memberships = vec![Membership::default(); balls];
        Self { touches: Vec::new(), changed: Vec::new(), members: Vec::new(), memberships }
    }

    pub fn clear(&mut self) {
        self.members.drain(..).for_each(|ball| self.memberships[ball] = Membership::default());
        self.touches.clear();
        self.changed.clear();
    }

    pub fn insert(&mut self, ball: usize) {
        if !std::mem::replace(&mut self.memberships[ball].is_member, true) {
            self.members.push(ball);
        }
    }

    pub fn mark_changed(&mut self, ball: usize) {
        if !std::mem::replace(&mut self.memberships[ball].is_changed, true) {
            self.changed.push(ball);
        }
    }

    /// Finds every touch that can be reached from the balls enlisted. `admit` may refuse one.
    pub fn search(
        &mut self,
        world: &mut World,
        grid: &Grid,
        now: Time,
        admit: impl Fn(&World, Pair, f64) -> Result<(), SceneError>,
    ) -> Result<(), SceneError> {
        let mut searched = 0;
        while let Some(&ball) = self.members.get(searched) {
            searched += 1;
            let own = world.flights[ball].at(now);
            world.scales.include_length(own.position.amax());
            world.scales.include_speed(length(&own.velocity));
            if !own.is_movable {
                continue;
            }
            self.memberships[ball].is_searched = true;
            let (world, tolerance, mut outcome) = (&*world, world.scales.touching_gap(), Ok(()));
            let mut add = |cluster: &mut Self, pair: Pair, direction: Vector, gap: f64| {
                let normal = || Ok(Normal::new(direction).or(Err(Error::ShapeTooSmall))?);
                match admit(world, pair, gap).and_then(|()| normal()) {
                    Ok(normal) => cluster.add(pair, normal, gap),
                    Err(error) => outcome = outcome.and(Err(error)),
                }
            };
            for (index, wall) in world.walls_of(ball) {
                let gap = wall.distance(&own.position) - own.radius;
                if gap <= tolerance {
                    add(self, Pair::new(ball, Partner::Wall(index)), -wall.normal.get(), gap);
                }
            }
            grid.for_each_near(ball, None, |index| {
                let other = world.flights[index].at(now);
                let (offset, reach) = (other.position - own.position, other.radius + own.radius);
                let offset = if index > ball { offset } else { -offset };
                let is_touching = match world.dimensions {
                    1 => offset.x <= reach + tolerance,
                    _ => offset.norm_squared() <= (reach + tolerance).powi(2) && reach > 0.0,
                };
                if is_touching && !self.memberships[index].is_searched {
                    let (direction, distance) = if world.dimensions == 1 {
                        (Vector::x(), offset.x)
                    } else {
                        (offset, offset.norm())
                    };
                    add(self, Pair::new(ball, Partner::Ball(index)), direction, distance - reach);
                }
            });
            outcome?;
        }
        world.scales.check()
    }

    fn add(&mut self, pair: Pair, normal: Normal, gap: f64) {
        let mut earlier = [None; 2];
        for (earlier, ball) in earlier.iter_mut().zip(pair.balls()) {
            self.insert(ball);
            *earlier = self.memberships[ball].last_touch.replace(self.touches.len() as u32);
        }
        self.touches.push(ActiveContact { pair, normal, gap, earlier });
    }

    /// The indices of a ball's touches.
    pub fn touches_of(&self, ball: usize) -> impl Iterator<Item = usize> {
        let earlier = move |&index: &u32| {
            let touch = &self.touches[index as usize];
            touch.earlier[usize::from(touch.pair.a != ball)]
        };
        successors(self.memberships[ball].last_touch, earlier).map(|index| index as usize)
    }
}
