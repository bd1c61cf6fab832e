//! Where each ball is over time, for a picture. Straight lines between its poses are its path.

use collide::{Ball, End, Event, Scene, SceneError, Simulation, Vector, length};

use super::{errors::explain, setup::NamedScene};
use crate::value::Result;

const MAX_BALLS: usize = 10_000;

/// Parabolas are cut into straight pieces: about this many in all, within these bounds for each ball.
const PIECES: usize = 100_000;
const PIECES_PER_BALL: (usize, usize) = (20, 600);

/// Bodies that part are followed on for this share of the time.
const AFTERMATH: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Pose {
    pub time: f64,
    pub position: Vector,
    /// About z, in radians.
    pub angle: f64,
    spin: f64,
}

pub struct Trajectories {
    pub duration: f64,
    /// For each ball, from time 0 to the end.
    pub paths: Vec<Vec<Pose>>,
    pub impacts: Vec<Event>,
    /// Whether the scene goes on past the most collisions that are shown.
    is_cut: bool,
}

impl Trajectories {
    pub fn new(setup: &NamedScene, max_collisions: u64) -> Result<Self> {
        let mut scene = setup.scene.clone();
        let count = setup.scene.balls.len();
        if count > MAX_BALLS {
            return Err(format!("a picture shows at most {MAX_BALLS} balls, but the scene has {count}; draw the table of --final in another program").into());
        }
        scene.max_collisions = scene.max_collisions.min(max_collisions);
        let mut trajectories = Self::record(&scene).map_err(|error| explain(setup, error))?;
        trajectories.is_cut &= scene.max_collisions < setup.scene.max_collisions;
        Ok(trajectories)
    }

    /// A first run finds the duration, and the second stops at even times in it.
    fn record(scene: &Scene) -> Result<Self, SceneError> {
        let mut trial = Simulation::new(scene)?;
        trial.try_for_each(|event| event.map(drop))?;
        let duration = match (trial.end(), trial.time()) {
            (Some(End::Parted | End::Rest), 0.0) => crossing_time(scene),
            (Some(End::Parted), time) => time * (1.0 + AFTERMATH),
            (_, time) => time,
        };
        let is_cut = trial.end() == Some(End::Count);
        let mut trajectories = Self {
            duration,
            paths: vec![Vec::new(); scene.balls.len()],
            impacts: Vec::new(),
            is_cut,
        };

        let (fewest, most) = PIECES_PER_BALL;
        let is_straight = scene.gravity == Vector::zeros();
        let pieces =
            if is_straight { 1 } else { (PIECES / scene.balls.len().max(1)).clamp(fewest, most) };
        let mut simulation = Simulation::new(scene)?;
        for (index, ball) in scene.balls.iter().enumerate() {
            trajectories.add(index, 0.0, ball);
        }
        for time in (1..=pieces).map(|piece| duration * (piece as f64 / pieces as f64)) {
            // The last collision may be a rounding after the duration.
            let limit = if time == duration { f64::INFINITY } else { time };
            while let Some(event) = simulation.next_until(limit).transpose()? {
                trajectories.add_poses(&simulation, event.pair.balls(), event.time);
                trajectories.impacts.push(event);
            }
            trajectories.add_poses(&simulation, 0..scene.balls.len(), time);
        }
        Ok(trajectories)
    }

    fn add_poses(
        &mut self,
        simulation: &Simulation,
        balls: impl Iterator<Item = usize>,
        time: f64,
    ) {
        for index in balls {
            if let Some(ball) = &simulation.ball_at(index, time) {
                self.add(index, time, ball);
            }
        }
    }

    fn add(&mut self, index: usize, time: f64, ball: &Ball) {
        let angle = self.paths[index]
            .last()
            .map_or(0.0, |last| last.angle + last.spin * (time - last.time));
        self.paths[index].push(Pose {
            time,
            position: ball.position,
            angle,
            spin: ball.body.spin.z,
        });
    }

    /// "314 collisions", for a caption.
    pub fn extent(&self) -> String {
        match (self.impacts.len(), self.is_cut) {
            (count, true) => format!("The first {count} collisions"),
            (0, _) => "No collisions".into(),
            (1, _) => "1 collision".into(),
            (count, _) => format!("{count} collisions"),
        }
    }
}

/// About how long the fastest ball takes to cross a scene in which nothing collides.
fn crossing_time(scene: &Scene) -> f64 {
    let largest = |of: fn(&Ball) -> f64| scene.balls.iter().map(of).fold(0.0, f64::max);
    let size = Some(largest(|ball| ball.position.amax() + ball.radius))
        .filter(|size| *size > 0.0)
        .unwrap_or(1.0);
    let speed =
        largest(|ball| length(&ball.body.velocity)).max((length(&scene.gravity) * size).sqrt());
    if speed > 0.0 { size / speed } else { 1.0 }
}
