//! What is reported of the balls: their energy, momentum and spin.

use collide::{Ball, Scene, Vector};

const ROUNDING: f64 = 1e-15;

/// Kinetic, and under gravity potential too.
pub fn energy(scene: &Scene, balls: &[Ball]) -> f64 {
    let gravity = &scene.gravity;
    let total = balls.iter().map(|ball| ball.energy(gravity)).sum::<f64>();
    // A ball that has come to lie at a height of 0 is there only to within rounding.
    let potential = |ball: &Ball| (ball.energy(gravity) - ball.body.kinetic_energy()).abs();
    if total.abs() < ROUNDING * scene.balls.iter().map(potential).sum::<f64>() {
        0.0
    } else {
        total
    }
}

pub fn momentum(balls: &[Ball]) -> Vector {
    balls.iter().map(|ball| ball.body.momentum()).sum()
}

/// `None` for a ball that has no spin and can get none.
pub fn spin(ball: &Ball) -> Option<Vector> {
    Some(ball.body.spin).filter(|spin| !ball.body.inertia.is_infinite() || *spin != Vector::zeros())
}
