//! The words of a name, put together as a key.

use enumset::enum_set;

use super::{
    split::{Token, split},
    words::{Moment, Word},
};
use crate::{
    record::fields::{
        field::{Field, Fields},
        key::{Key, Scope},
    },
    value::{CARTESIAN, Part},
};

/// What a name is about, which settles what it may leave unsaid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    TwoBodies,
    Scene,
    /// A ball, a wall or a pair: one element of this list of a scene.
    Element(Field),
    /// The positions at one time.
    Sample,
}

/// The fields that `contact` or `impact` may stand before.
const OF_CONTACT: Fields = enum_set!(
    Field::Normal
        | Field::NormalDirection
        | Field::Contact
        | Field::Contacts
        | Field::Penetration
        | Field::Restitution
        | Field::Friction
        | Field::Duration
        | Field::Impulse
);

/// The fields of one element of a list.
pub fn element_fields(list: Field) -> Fields {
    use Field::*;
    match list {
        Bodies => {
            let stand_ins = Diameter | Shape | InverseMass | InverseInertia | Static;
            Name | Mass | Position | Velocity | Radius | Inertia | Spin | stand_ins
        }
        Walls => Name | Point | Normal | Restitution | Friction,
        Pairs => Between | Restitution | Friction,
        _ => Fields::empty(),
    }
}

/// What the words of a name say. Where two say different things, it has the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Phrase {
    pub(super) field: Option<Field>,
    /// The word for the field.
    pub(super) term: &'static str,
    pub(super) body: Option<Scope>,
    pub(super) moment: Option<Moment>,
    pub(super) part: Option<Part>,
    pub is_sd: bool,
    /// `contact`, `manifold` or the like; or nothing.
    pub(super) contact: &'static str,
    /// `ball`, `cart` or the like; or nothing.
    noun: &'static str,
    /// Whether a word is unknown, doubtful or at odds with another, so that it spells no key.
    pub(super) has_surplus: bool,
    pub(super) is_unmodelled: bool,
}

impl Phrase {
    pub fn parse(name: &str) -> Self {
        let tokens = split(name);
        let mut phrase = Self::default();
        for token in &tokens {
            phrase.add(token, tokens.len() == 1);
        }
        // `p1` is as often a momentum, and `ax` an acceleration.
        let has_number = tokens.iter().any(|token| matches!(token.text, "1" | "2"));
        let starts_with_letter = matches!(tokens.first(), Some(Token { text: "a" | "b", .. }));
        let is_acceleration = starts_with_letter
            && phrase.field.is_none()
            && phrase.has_axis()
            && !name.contains('.');
        // `car_id` is not the id of the record.
        let is_other_id = phrase.field == Some(Field::Id) && tokens.len() > 1;
        phrase.has_surplus |= phrase.term == "p" && has_number || is_acceleration || is_other_id;
        phrase
    }

    fn add(&mut self, token: &Token, is_alone: bool) {
        let is_subscript = token.text == "i" && (self.field.is_some() || self.part.is_some());
        let fits = match token.word {
            Word::Field(_) if is_subscript => fill(&mut self.moment, Moment::Before),
            // `E` is more often an energy, and `N` a count.
            Word::Field(field)
                if token.starts_with_capital && is_alone && matches!(token.text, "e" | "n") =>
            {
                self.add_field(field, "capital");
                false
            }
            Word::Field(_) if token.starts_with_capital && token.text == "e" => false,
            Word::Field(field) => self.add_field(field, token.text),
            Word::Hint(field) => {
                self.add_field(field, token.text);
                false
            }
            Word::Body(body) => fill(&mut self.body, body),
            Word::Moment(moment) => fill(&mut self.moment, moment),
            Word::Part(part) => self.part.is_none() && fill(&mut self.part, part),
            Word::Sd => !std::mem::replace(&mut self.is_sd, true),
            Word::Contact => {
                self.contact = token.text;
                true
            }
            Word::Noun => {
                self.noun = token.text;
                true
            }
            Word::Filler => true,
            Word::Unmodelled => {
                self.is_unmodelled = true;
                false
            }
            Word::Run | Word::Other => false,
        };
        self.has_surplus |= !fits;
    }

    /// Returns whether it agrees with any earlier field. A whole word says more than a letter does.
    fn add_field(&mut self, field: Field, term: &'static str) -> bool {
        let agrees = self.field.is_none_or(|earlier| earlier == field);
        if self.field.is_none() || !agrees && self.term.len() == 1 && term.len() > 1 {
            self.field = Some(field);
            self.term = term;
        }
        agrees
    }

    pub fn body(&self) -> Option<Scope> {
        self.body
    }

    pub(super) fn has_noun(&self) -> bool {
        !self.noun.is_empty()
    }

    pub(super) fn has_axis(&self) -> bool {
        self.part.is_some_and(|part| CARTESIAN.contains(part))
    }

    /// Whether it says only whose, when or where, as the key of an object with fields in it does.
    pub(super) fn is_heading(&self) -> bool {
        let has_topic = self.body.is_some() || self.moment.is_some() || !self.contact.is_empty();
        has_topic && self.field.is_none() && self.part.is_none() && !self.is_sd && !self.has_surplus
    }

    /// The body, if it names one and nothing else.
    pub fn only_body(&self) -> Option<Scope> {
        if self.is_heading() && self.moment.is_none() && self.contact.is_empty() {
            self.body
        } else {
            None
        }
    }

    /// The key that it spells. It may be of a field that the subject does not have.
    pub fn key(&self, subject: Subject) -> Option<Key> {
        if self.has_surplus {
            return None;
        }
        let (field, part) = self.field_and_part(subject)?;
        if !self.contact.is_empty() && self.moment.is_none() && !OF_CONTACT.contains(field) {
            return None;
        }
        if subject == Subject::Sample && self.moment.is_some() {
            return None;
        }
        let field = self.at_moment(field)?;
        if field == Field::Velocity && part == Some(Part::Skid) {
            return self.with_body(Field::BrakingSkid, subject);
        }
        let key = self.with_body(field, subject)?;
        match part {
            Some(part) => key.checked_part(part),
            None => Some(key),
        }
    }

    /// A part alone is of the obvious field: `x` of the position, and `speed` of the velocity.
    pub(super) fn field_and_part(&self, subject: Subject) -> Option<(Field, Option<Part>)> {
        let is_element = matches!(subject, Subject::Element(_));
        let field = match (self.field, self.part) {
            (Some(field), _) => field,
            (None, _) if self.contact == "contact" => Field::Contact,
            (None, Some(Part::X | Part::Y | Part::Z)) => Field::Position,
            (None, Some(Part::Height)) if subject == Subject::Sample => {
                return Some((Field::Position, None));
            }
            (None, Some(Part::Angle)) if !is_element => return Some((Field::Angle, None)),
            (None, Some(Part::Speed | Part::Angle | Part::Bearing)) => Field::Velocity,
            (None, None) if is_element && matches!(self.noun, "ball" | "body") => Field::Name,
            (None, _) => return None,
        };
        let is_of_contact = !self.contact.is_empty() && self.body.is_none();
        let field = match (field, subject) {
            (Field::Position, Subject::Element(Field::Walls)) => Field::Point,
            (Field::Point, Subject::TwoBodies) if !self.contact.is_empty() => Field::Contact,
            (Field::Position, Subject::TwoBodies) if is_of_contact => Field::Contact,
            (Field::Gravity, Subject::Scene) => Field::Acceleration,
            // Beside two bodies, `g` is more often a peak acceleration.
            (Field::Gravity, _) if self.term == "g" => return None,
            _ => field,
        };
        Some((field, self.part))
    }

    pub(super) fn at_moment(&self, field: Field) -> Option<Field> {
        match (self.moment, field) {
            (
                moment,
                Field::MomentumBefore | Field::AngularMomentumBefore | Field::EnergyBefore,
            ) => match (moment?, field) {
                (Moment::Before, _) => Some(field),
                (Moment::After, Field::MomentumBefore) => Some(Field::MomentumAfter),
                (Moment::After, Field::EnergyBefore) => Some(Field::EnergyAfter),
                (Moment::After, _) => Some(Field::AngularMomentumAfter),
            },
            (None, _) => Some(field),
            (Some(Moment::Before), Field::Velocity | Field::Position | Field::Spin) => Some(field),
            (Some(Moment::After), Field::Velocity) => Some(Field::VelocityAfter),
            (Some(Moment::After), Field::Position) => Some(Field::PositionAfter),
            (Some(Moment::After), Field::Spin) => Some(Field::SpinAfter),
            _ => None,
        }
    }

    fn with_body(&self, field: Field, subject: Subject) -> Option<Key> {
        let Some(body) = self.body else {
            return match subject {
                _ if !field.is_of_a_body() => Some(field.into()),
                Subject::Element(_) => Some(field.of(Scope::Scenario)),
                Subject::Sample if field == Field::Position => Some(field.of(Scope::A)),
                _ => None,
            };
        };
        let field = match field {
            Field::Restitution => Field::BodyRestitution,
            Field::Friction => Field::BodyFriction,
            Field::Drag => Field::BodyDrag,
            Field::Impulse => Field::BodyImpulse,
            Field::EnergyBefore => Field::BodyEnergyBefore,
            Field::EnergyAfter => Field::BodyEnergyAfter,
            other => other,
        };
        let has_bodies = !matches!(subject, Subject::Element(_));
        if has_bodies && field.is_of_a_body() { Some(field.of(body)) } else { None }
    }

    /// Whether it is a `v` that does not say when.
    pub(super) fn is_plain_v(&self) -> bool {
        self.term == "v" && self.moment.is_none() && self.key(Subject::TwoBodies).is_some()
    }

    /// The same, but for a plain `v`, which becomes the velocity afterwards.
    pub fn with_v_after(self) -> Self {
        if self.is_plain_v() { Self { moment: Some(Moment::After), ..self } } else { self }
    }
}

/// Fills an empty slot, and returns whether the slot now has the value.
fn fill<T: Copy + PartialEq>(slot: &mut Option<T>, value: T) -> bool {
    *slot.get_or_insert(value) == value
}

impl Subject {
    /// That of a command with these fields.
    pub fn of(fields: Fields) -> Self {
        if fields.contains(Field::Acceleration) && !fields.contains(Field::Gravity) {
            Self::Scene
        } else {
            Self::TwoBodies
        }
    }
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        Self::named_among(name, Fields::all())
    }

    /// The key that `name` spells, if it is of one of these fields.
    pub fn named_among(name: &str, fields: Fields) -> Option<Self> {
        Self::named_in(Subject::of(fields), name, fields)
    }

    /// The key that `name` spells in an element of this list.
    pub fn of_element(list: Field, name: &str) -> Option<Self> {
        Self::named_in(Subject::Element(list), name, element_fields(list))
    }

    fn named_in(subject: Subject, name: &str, fields: Fields) -> Option<Self> {
        let phrase = Phrase::parse(name);
        let key = phrase.key(subject)?;
        (!phrase.is_sd && fields.contains(key.field)).then_some(key)
    }
}
