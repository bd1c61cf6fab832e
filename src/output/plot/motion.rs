//! Parts of a picture that change over time, by SVG's own animation.

use svg::{Node, node::element::Element};

use super::{
    canvas::{Canvas, pixels},
    layout::Point,
};

/// It repeats for ever.
pub struct Playback {
    /// The time that the keys run to, and the seconds that it is played in.
    pub duration: f64,
    pub seconds: f64,
    /// How many seconds the end is held for.
    pub pause: f64,
}

/// Values at rising times from 0, with a steady change between them.
pub enum Keyframes {
    Place(Vec<(f64, Point)>),
    /// In degrees, clockwise.
    Angle(Vec<(f64, f64)>),
    Opacity(Vec<(f64, f64)>),
}

impl Canvas {
    /// What `draw` adds changes as a whole. A viewer that does not play shows it at time 0.
    pub fn animated(
        &mut self,
        playback: &Playback,
        change: Keyframes,
        draw: impl FnOnce(&mut Self),
    ) {
        let numbers = |keys: Vec<(f64, f64)>| {
            keys.into_iter().map(|(time, value)| (time, pixels(value).to_string())).collect()
        };
        let place = |(time, at): (f64, Point)| (time, format!("{} {}", pixels(at.x), pixels(at.y)));
        let (transform, mut keys): (_, Vec<(f64, String)>) = match change {
            Keyframes::Place(keys) => (Some("translate"), keys.into_iter().map(place).collect()),
            Keyframes::Angle(keys) => (Some("rotate"), numbers(keys)),
            Keyframes::Opacity(keys) => (None, numbers(keys)),
        };
        let Some(((_, first), (_, last))) = keys.first().cloned().zip(keys.last().cloned()) else {
            return;
        };
        let mut group = Element::new("g");
        let mut animation =
            Element::new(if transform.is_some() { "animateTransform" } else { "animate" });
        let attribute = if transform.is_some() { "transform" } else { "opacity" };
        group.assign(attribute, transform.map_or(first.clone(), |kind| format!("{kind}({first})")));
        if playback.duration > 0.0 && keys.iter().any(|(_, value)| *value != first) {
            let total = playback.seconds + playback.pause;
            let share = |time: f64| (time / playback.duration * playback.seconds / total).min(1.0);
            keys.push((f64::INFINITY, last));
            let (times, values): (Vec<_>, Vec<_>) = keys
                .into_iter()
                .map(|(time, value)| (((share(time) * 1e6).round() / 1e6).to_string(), value))
                .unzip();
            if let Some(kind) = transform {
                animation.assign("type", kind);
            }
            animation.assign("attributeName", attribute);
            animation.assign("dur", format!("{total}s"));
            animation.assign("repeatCount", "indefinite");
            animation.assign("keyTimes", times.join(";"));
            animation.assign("values", values.join(";"));
            group.append(animation);
        }
        self.within(group, draw);
    }
}
