//! Smooth contacts that share balls, solved together.

use crate::physics::{
    loads::{Contacts, Failure, Load, Solver},
    vector::{Vector, without_noise},
};

/// A few roundings, as a share of the speeds that went into a result.
const ROUNDING: f64 = 4e-15;

/// A row of balls that is wedged between walls, and all but straight, has contacts that rounding can
/// make contradict each other. Each attempt has the share under which a contact is dependent, for
/// equal masses, and that under which a shortfall is none.
const ATTEMPTS: [(f64, f64); 3] = [(1e-10, ROUNDING), (0.0, 1e-11), (0.0, 1e-6)];

/// Each pass wins back as many digits as the ratio of the masses leaves.
const REFINEMENTS: usize = 2;

/// A wall is one with no inverse mass and no velocity.
#[derive(Clone, Copy, Default)]
pub struct Particle {
    pub inverse_mass: f64,
    pub velocity: Vector,
}

#[derive(Clone, Copy)]
pub struct Link {
    /// The indices of A and B.
    pub ends: [usize; 2],
    /// From A to B.
    pub normal: Vector,
    /// The least speed at which they part.
    pub target: f64,
}

impl Link {
    fn parting_speed(&self, velocity: impl Fn(usize) -> Vector) -> f64 {
        (velocity(self.ends[1]) - velocity(self.ends[0])).dot(&self.normal)
    }

    fn shortfall(&self, particles: &[Particle]) -> f64 {
        self.target - self.parting_speed(|index| particles[index].velocity)
    }

    /// Each end, and the direction of its impulse.
    fn pushes(&self) -> [(usize, Vector); 2] {
        [(self.ends[0], -self.normal), (self.ends[1], self.normal)]
    }
}

struct ContactSystem<'a> {
    particles: Vec<Particle>,
    links: &'a [Link],
    /// The first link of each movable particle.
    first_links: Vec<usize>,
    dependent: f64,
    reached: f64,
}

/// Changes the velocities, and returns each link's impulse. It is quickest if links that share a
/// particle are near each other in the list.
pub fn solve(particles: &mut [Particle], links: &[Link]) -> Result<Vec<f64>, Failure> {
    let mut first_links = vec![usize::MAX; particles.len()];
    for (index, link) in links.iter().enumerate().rev() {
        let movable = link.ends.into_iter().filter(|&end| particles[end].inverse_mass > 0.0);
        movable.for_each(|end| first_links[end] = index);
    }
    let inverses =
        || particles.iter().map(|particle| particle.inverse_mass).filter(|&inverse| inverse > 0.0);
    let mass_ratio = inverses().fold(f64::INFINITY, f64::min) / inverses().fold(0.0, f64::max);
    let mut joint = ContactSystem {
        particles: particles.to_vec(),
        links,
        first_links,
        dependent: 0.0,
        reached: 0.0,
    };
    for (dependent, reached) in ATTEMPTS {
        // A light ball between heavy ones makes their contacts nearly dependent.
        (joint.dependent, joint.reached) = ((dependent * mass_ratio).max(1e-15), reached);
        match joint.apply(particles) {
            Err(Failure::Contradiction) => {}
            outcome => return outcome,
        }
    }
    Err(Failure::Contradiction)
}

impl ContactSystem<'_> {
    fn apply(&self, particles: &mut [Particle]) -> Result<Vec<f64>, Failure> {
        let mut solver = Solver::new(self);
        solver.load_all()?;
        solver.solve()?;
        let mut impulses = vec![0.0; self.links.len()];
        let mut steps: Vec<f64> = solver.loads.iter().map(|load| load.impulse).collect();
        for pass in 0..=REFINEMENTS {
            if pass > 0 {
                steps = solver.impulses_for(|link| self.links[link].shortfall(particles))?;
            }
            for (load, step) in solver.loads.iter().zip(&steps) {
                impulses[load.contact] = (impulses[load.contact] + step).max(0.0);
                for (end, direction) in self.links[load.contact].pushes() {
                    particles[end].velocity += direction * (step * particles[end].inverse_mass);
                }
            }
        }
        for (after, before) in particles.iter_mut().zip(&self.particles) {
            let speed = before.velocity.amax().max(after.velocity.amax());
            after.velocity = without_noise(after.velocity, ROUNDING * speed);
        }
        Ok(impulses)
    }
}

impl Contacts for ContactSystem<'_> {
    fn count(&self) -> usize {
        self.links.len()
    }

    fn coupling(&self, first: usize, second: usize) -> f64 {
        let (first, second) = (&self.links[first], &self.links[second]);
        let shared = |own: usize, other: usize| {
            let end = first.ends[own];
            if end == second.ends[other] { self.particles[end].inverse_mass } else { 0.0 }
        };
        (shared(0, 0) + shared(1, 1) - shared(0, 1) - shared(1, 0))
            * first.normal.dot(&second.normal)
    }

    fn first_coupled(&self, link: usize) -> usize {
        self.links[link].ends.iter().map(|&end| self.first_links[end]).fold(link, usize::min)
    }

    fn shortfalls(&self, loads: &[Load]) -> (Vec<f64>, f64) {
        let (mut changes, mut largest) = (vec![Vector::zeros(); self.particles.len()], 0.0_f64);
        for load in loads {
            for (end, direction) in self.links[load.contact].pushes() {
                let change = load.impulse * self.particles[end].inverse_mass;
                changes[end] += direction * change;
                largest = largest.max(change);
            }
        }
        let speeds = self.particles.iter().map(|particle| particle.velocity.amax());
        let shortfall =
            |link: &Link| link.shortfall(&self.particles) - link.parting_speed(|end| changes[end]);
        (self.links.iter().map(shortfall).collect(), self.reached * speeds.fold(largest, f64::max))
    }

    fn pivot_tolerance(&self) -> f64 {
        self.dependent
    }

    fn max_rank(&self) -> usize {
        self.links.len()
    }
}
