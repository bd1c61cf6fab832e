//! Balls in a line that have no position stand at assumed places. The collisions do not depend on
//! those, as long as only one pair of neighbours approaches at a time.

use collide::{Event, Scene, Simulation};

use crate::value::InputError;

/// A slower approach, as a share of the top speed, does not bounce.
const SLOW: f64 = 1e-9;

/// Follows which neighbours approach. Gap `i` is to the left of ball `i`, and the last is to the
/// right of all.
pub struct Approaches {
    velocities: Vec<f64>,
    has_left_wall: bool,
    has_right_wall: bool,
    gravity: f64,
    slow: f64,
    is_closing: Vec<bool>,
    count: usize,
}

impl Approaches {
    /// The balls have to be listed from left to right.
    pub fn new(scene: &Scene) -> Self {
        let velocities: Vec<f64> = scene.balls.iter().map(|ball| ball.body.velocity.x).collect();
        let mut approaches = Self {
            has_left_wall: scene.walls.iter().any(|wall| wall.normal.get().x > 0.0),
            has_right_wall: scene.walls.iter().any(|wall| wall.normal.get().x < 0.0),
            gravity: scene.gravity.x,
            slow: SLOW * velocities.iter().map(|velocity| velocity.abs()).fold(0.0, f64::max),
            is_closing: vec![false; velocities.len() + 1],
            count: 0,
            velocities,
        };
        for gap in 0..approaches.is_closing.len() {
            approaches.update_gap(gap);
        }
        approaches
    }

    /// How many pairs approach.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Takes the new velocities of the balls that collided, and of those that they carry along.
    pub fn update(&mut self, event: &Event, simulation: &Simulation) {
        self.update_ball(event.pair.a, simulation);
        for ball in (0..event.pair.a).rev() {
            if !self.update_ball(ball, simulation) {
                break;
            }
        }
        for ball in event.pair.a + 1..self.velocities.len() {
            if !self.update_ball(ball, simulation) {
                break;
            }
        }
    }

    /// Returns whether its velocity has changed.
    fn update_ball(&mut self, index: usize, simulation: &Simulation) -> bool {
        let Some(ball) = simulation.ball_at(index, simulation.time()) else { return false };
        if ball.body.velocity.x == self.velocities[index] {
            return false;
        }
        self.velocities[index] = ball.body.velocity.x;
        self.update_gap(index);
        self.update_gap(index + 1);
        true
    }

    fn update_gap(&mut self, gap: usize) {
        let left = gap.checked_sub(1).map(|ball| self.velocities[ball]);
        let is_closing = match (left, self.velocities.get(gap)) {
            (Some(left), Some(right)) => left - right > self.slow,
            (None, Some(&right)) => {
                self.has_left_wall && (right < -self.slow || self.gravity < 0.0)
            }
            (Some(left), None) => self.has_right_wall && (left > self.slow || self.gravity > 0.0),
            (None, None) => false,
        };
        self.count = self.count + usize::from(is_closing) - usize::from(self.is_closing[gap]);
        self.is_closing[gap] = is_closing;
    }
}

/// `cause` says what the places would decide.
pub fn needs_positions(cause: &str) -> InputError {
    InputError::new(format!(
        "{cause}; give each ball its position, as in p=0, or add --spacing 1 to put them that far apart"
    ))
}
