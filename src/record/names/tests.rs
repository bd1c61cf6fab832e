//! Names, and the keys that they spell.

use super::{Doubt, Mapping, Meaning, Phrase, RecordKind, Subject, Vocabulary, bind};
use crate::record::{Field, Key, SCENES, SIGHTINGS, fields::field::SAMPLE_TIMES};

fn spelt(name: &str, subject: Subject) -> Option<String> {
    Phrase::parse(name).key(subject).map(|key| key.to_string())
}

fn two_bodies() -> Vocabulary {
    let fields = !(SCENES | SAMPLE_TIMES);
    Vocabulary { fields, used: fields, takes_uncertainty: true, ..Vocabulary::default() }
}

/// The key of each name; `?key` for one that is in doubt, and `-` for the user's own.
fn bound(names: &[&str], vocabulary: &Vocabulary) -> Vec<String> {
    let describe = |meaning: Meaning| match meaning {
        Meaning::Field(target) | Meaning::Deviation(target) | Meaning::Replaced(_, target) => {
            target.to_string()
        }
        Meaning::Passthrough(column) => match column.doubt {
            Some(Doubt::Mentions { key, .. } | Doubt::Misspelt(key)) => format!("?{key}"),
            Some(Doubt::Unmodelled) => "!".into(),
            None => "-".into(),
        },
    };
    bind(names, vocabulary).meanings.into_iter().map(|meaning| describe(meaning.unwrap())).collect()
}

#[test]
fn every_listed_spelling_spells_its_key_in_any_form() {
    for fields in [!Field::Acceleration, !Field::Gravity] {
        for key in Key::all(fields - SIGHTINGS) {
            for spelling in key.spellings() {
                assert_eq!(Key::named_among(&spelling, fields), Some(key), "{spelling}");
                if spelling.len() > 1 {
                    let shouted = spelling.replace(['_', '.'], "").to_uppercase();
                    assert_eq!(Key::named_among(&shouted, fields), Some(key), "{shouted}");
                }
            }
            for key in key.value_type().parts().iter().filter_map(|part| key.checked_part(part)) {
                assert_eq!(Key::named_among(&key.to_string(), fields), Some(key), "{key}");
            }
        }
    }
}

#[test]
fn names_of_two_bodies_spell_their_keys() {
    #[rustfmt::skip]
    let cases = [
        ("m_A", "ma"), ("Mass 2", "mb"), ("m₂", "mb"), ("cart 1 mass", "ma"), ("bodyB.mass", "mb"), ("bodies.0.m", "ma"), ("bodies[1].mass", "mb"),
        ("b.velocity.y", "vb_y"), ("VA-Angle", "va_angle"), ("v1i", "va"), ("v2f", "vb_after"), ("vf1", "va_after"), ("v10", "va"), ("vA'", "va_after"),
        ("v2′", "vb_after"), ("u2", "vb"), ("vx1", "va_x"), ("v_Ax", "va_x"), ("v2y_final", "vb_after_y"), ("a.linearVelocity", "va"),
        ("Velocity 1 before collision", "va"), ("after.b.vel", "vb_after"), ("speed_b", "vb_speed"), ("x1", "pa_x"), ("a.y", "pa_y"),
        ("COR", "restitution"), ("coefficient_of_restitution", "restitution"), ("Bounciness", "restitution"), ("a.elasticity", "restitution_a"),
        ("μ", "friction"), ("friction_coefficient", "friction"), ("static_friction", "friction"), ("omega_a", "wa"), ("I_2", "ib"),
        ("b.invMass", "inverse_mass_b"), ("inv_ma", "inverse_mass_a"), ("a.invInertia", "inverse_inertia_a"), ("b.isStatic", "static_b"),
        ("nx", "normal_x"), ("contact.normal", "normal"), ("contactPoint", "contact"), ("manifold.depth", "penetration"), ("angle1", "angle_a"),
    ];
    for (name, expected) in cases {
        assert_eq!(spelt(name, Subject::TwoBodies).as_deref(), Some(expected), "{name}");
    }
    #[rustfmt::skip]
    let others = ["E", "N", "E1", "max", "m3", "p1", "via", "v", "mx1", "care", "amu", "v^2", "ma/mb", "ax", "by", "g", "", "contact_velocity_a"];
    for name in others {
        assert_eq!(spelt(name, Subject::TwoBodies), None, "{name}");
    }
}

#[test]
fn a_ball_needs_no_body_and_a_sample_is_of_a() {
    #[rustfmt::skip]
    let of_ball = [("x0", "position_x"), ("v0", "velocity"), ("vy", "velocity_y"), ("speed", "velocity_speed"), ("Ball", "name"), ("omega", "spin")];
    for (name, expected) in of_ball {
        assert_eq!(
            spelt(name, Subject::Element(Field::Bodies)).as_deref(),
            Some(expected),
            "{name}"
        );
    }
    let fields = SAMPLE_TIMES | Field::Position;
    let samples =
        Vocabulary { fields, used: fields, kind: RecordKind::Sample, ..Vocabulary::default() };
    #[rustfmt::skip]
    let cases = [
        ("T", "t"), ("x", "pa_x"), ("Y2", "pb_y"), ("x_{1}", "pa_x"), ("pos_a_z", "pa_z"), ("height", "pa"), ("Latest: Time", "t"),
        ("Run 1: Position 2", "pb"), ("Position, Ch 2", "pb"), ("Position (m) Run #2", "pa"), ("Latest: Velocity 1", "-"), ("vx", "-"),
    ];
    for (name, expected) in cases {
        assert_eq!(bound(&[name], &samples), [expected], "{name}");
    }
    assert_eq!(bound(&["t", "x", "x"], &samples), ["t", "pa_x", "pb_x"]);
}

#[test]
fn a_fields_word_among_others_is_in_doubt() {
    #[rustfmt::skip]
    let cases = [
        ("E", "?restitution"), ("road_friction", "?friction"), ("e_measured", "?restitution"), ("mass_b_kg", "?mb"), ("radius", "?ra"),
        ("p1", "?pa"), ("restitutoin", "?restitution"), ("va_angel", "?va_angle"), ("theta2", "?angle_b"),
        ("E (J)", "-"), ("p1 (kg*m/s)", "-"), ("p_value", "-"), ("n_trials", "-"), ("run_id", "-"), ("created_at", "-"), ("operator", "-"),
    ];
    for (name, expected) in cases {
        assert_eq!(bound(&[name], &two_bodies()), [expected], "{name}");
    }
}

#[test]
fn v_beside_u_is_the_velocity_afterwards() {
    let bound = |names: &[&str]| bound(names, &two_bodies());
    assert_eq!(
        bound(&["uA", "uB", "vA", "vB", "vA_sd"]),
        ["va", "vb", "va_after", "vb_after", "va_after_sd"]
    );
    assert_eq!(bound(&["u1", "v1"]), ["va", "va_after"]);
    assert_eq!(bound(&["u1", "v2"]), ["va", "vb"]);
}

#[test]
fn a_map_renames_a_field_with_its_parts_or_a_whole_body() {
    let mut vocabulary = two_bodies();
    for text in ["vb=drift", "a=player", "e=r"] {
        vocabulary.mappings.push(Mapping::parse(text, vocabulary.fields).unwrap());
    }
    let names =
        ["drift_x", "drift_y_sd", "player.mass", "playerVelocity", "player.name", "r", "ra"];
    assert_eq!(
        bound(&names, &vocabulary),
        ["vb_x", "vb_y_sd", "ma", "va", "-", "restitution", "ra"]
    );
}
