//! The wording of what stops a scene.

use collide::{Error, Partner, SceneError};

use super::setup::NamedScene;
use crate::value::{InputError, quoted, significant};

/// The library's error, with names and a remedy.
pub fn explain(setup: &NamedScene, error: SceneError) -> InputError {
    let message = match error {
        SceneError::Overlap(pair, depth) => {
            let [a, b] = setup.names(pair).map(quoted);
            let size = significant(depth, 6);
            match pair.b {
                Partner::Wall(_) if depth > setup.scene.balls[pair.a].radius => format!(
                    "ball {a} is behind the wall {b} at the start; move it, or reverse the wall's normal, which points to the free side"
                ),
                Partner::Wall(_) => format!(
                    "ball {a} reaches {size} into the wall {b} at the start; put its centre at least one radius from the wall"
                ),
                _ => format!(
                    "the balls {a} and {b} overlap by {size} at the start; put their centres at least the sum of their radii apart"
                ),
            }
        }
        SceneError::Range => {
            format!("{error}; use units that bring them nearer to 1, or end the run sooner")
        }
        SceneError::TooManyContacts(_) => {
            format!("{error}; leave small gaps between the balls")
        }
        SceneError::Impact(Error::IllConditioned) => {
            format!("{error}; check the inertias, or leave out the friction")
        }
        SceneError::Impact(error) => return error.into(),
        _ => error.to_string(),
    };
    InputError::new(message)
}
