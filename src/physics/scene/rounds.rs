//! The collisions of one instant.
//!
//! All touching pairs that approach collide together, in a round. Rounds repeat until none
//! approaches, which is how a blow travels along Newton's cradle.

use std::collections::VecDeque;

use super::{
    clock::Time,
    cluster::{ActiveContact, Cluster},
    impacts::{Halt, check_for_crush, resolve_jointly, resolve_lone},
    outcome::Event,
    world::World,
};
use crate::physics::contact::Restitution;

/// An instant with this many rounds may be one that cannot end.
const MANY_ROUNDS: u64 = 1_000;

/// A touch's part in the round.
#[derive(Clone, Copy, Default)]
struct Role {
    /// Its closing speed, if it collides.
    hit: Option<f64>,
    is_grouped: bool,
}

/// It is reused, so a lone collision allocates nothing.
#[derive(Default)]
pub struct Rounds {
    /// How many there have been at this instant.
    count: u64,
    roles: Vec<Role>,
    /// The touches whose balls have changed since they were last seen not to approach.
    to_recheck: Vec<usize>,
    hits: Vec<usize>,
    /// Touches that share movable balls, group after group; and where each group ends.
    grouped: Vec<usize>,
    group_ends: Vec<usize>,
    pub events: VecDeque<Event>,
}

impl Rounds {
    pub fn begin(&mut self, cluster: &Cluster) {
        self.count = 0;
        self.roles.clear();
        self.roles.resize(cluster.touches.len(), Role::default());
        self.to_recheck.clear();
        self.to_recheck.extend(0..cluster.touches.len());
    }

    /// Resolves every approach that is fast enough to bounce, with an event for each.
    pub fn collide(
        &mut self,
        world: &mut World,
        cluster: &mut Cluster,
        now: Time,
    ) -> Result<(), Halt> {
        let slow = world.scales.bounce_speed();
        if !self.find_hits(world, cluster, now, |_| slow) {
            return Ok(());
        }
        self.count += 1;
        if self.count == MANY_ROUNDS {
            check_for_crush(world, &cluster.touches, now)?;
        }
        // Balls that have stuck together are carried along.
        self.group(world, cluster, |touch| {
            world.coefficients(touch.pair).0 == Restitution::PLASTIC
                && touch.closing_speed(world, now) <= world.scales.still_speed()
        });
        self.resolve_groups(world, cluster, now, true)
    }

    /// Stops every approach that is left, without a bounce or an event. Returns the touches that
    /// approached, with their closing speeds.
    pub fn settle(
        &mut self,
        world: &mut World,
        cluster: &mut Cluster,
        now: Time,
    ) -> Result<Vec<(ActiveContact, f64)>, Halt> {
        self.begin(cluster);
        // An approach that counts as none is stopped too, once it has used up the touching gap.
        let (still, depth) = (world.scales.still_speed(), world.scales.touching_gap());
        if !self.find_hits(
            world,
            cluster,
            now,
            |touch| if touch.gap < -depth { 0.0 } else { still },
        ) {
            return Ok(Vec::new());
        }
        let with_speed = |&index: &usize| Some((cluster.touches[index], self.roles[index].hit?));
        let approaches = self.hits.iter().filter_map(with_speed).collect();
        self.group(world, cluster, |_| true);
        self.resolve_groups(world, cluster, now, false).map(|()| approaches)
    }

    /// Whether any suspect approaches faster than its `speed`.
    #[inline(always)]
    fn find_hits(
        &mut self,
        world: &World,
        cluster: &Cluster,
        now: Time,
        speed: impl Fn(&ActiveContact) -> f64,
    ) -> bool {
        self.hits.clear();
        for index in self.to_recheck.drain(..) {
            let closing_speed = cluster.touches[index].closing_speed(world, now);
            if closing_speed < -speed(&cluster.touches[index])
                && self.roles[index].hit.replace(closing_speed).is_none()
            {
                self.hits.push(index);
            }
        }
        !self.hits.is_empty()
    }

    /// Each group is a hit, and all hits and touches that `join` which it reaches. A search by breadth
    /// puts them in the order that the joint solver is quickest with.
    #[inline(always)]
    fn group(&mut self, world: &World, cluster: &Cluster, joins: impl Fn(&ActiveContact) -> bool) {
        let Self { roles, hits, grouped, group_ends, .. } = self;
        grouped.clear();
        group_ends.clear();
        hits.sort_unstable_by_key(|&index| cluster.touches[index].pair);
        for &hit in hits.iter() {
            if std::mem::replace(&mut roles[hit].is_grouped, true) {
                continue;
            }
            let mut searched = grouped.len();
            grouped.push(hit);
            while let Some(&index) = grouped.get(searched) {
                searched += 1;
                world.movable_balls(cluster.touches[index].pair).for_each(|ball| {
                    for other in cluster.touches_of(ball) {
                        let role = &mut roles[other];
                        if !role.is_grouped
                            && (role.hit.is_some() || joins(&cluster.touches[other]))
                        {
                            role.is_grouped = true;
                            grouped.push(other);
                        }
                    }
                });
            }
            group_ends.push(grouped.len());
        }
    }

    fn resolve_groups(
        &mut self,
        world: &mut World,
        cluster: &mut Cluster,
        now: Time,
        bounces: bool,
    ) -> Result<(), Halt> {
        let mut start = 0;
        for &end in &self.group_ends {
            let events = bounces.then_some(&mut self.events);
            match self.grouped[start..end] {
                [lone] => resolve_lone(world, &cluster.touches[lone], now, events)
                    .map_err(|error| Halt::Failed(error.into()))?,
                ref group => {
                    let touches =
                        group.iter().map(|&index| (cluster.touches[index], self.roles[index].hit));
                    resolve_jointly(world, &Vec::from_iter(touches), now, events)?;
                }
            }
            start = end;
        }
        for &index in &self.grouped {
            self.roles[index] = Role::default();
            world.movable_balls(cluster.touches[index].pair).for_each(|ball| {
                cluster.mark_changed(ball);
                self.to_recheck.extend(cluster.touches_of(ball));
            });
        }
        self.to_recheck.dedup();
        Ok(())
    }
}
