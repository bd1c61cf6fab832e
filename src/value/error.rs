//! An error in the input: its place, its cause and a remedy.

/// Messages put field names in backticks, so that they can be shown as flags or as keys.
#[derive(Clone, Debug, PartialEq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    place: Option<String>,
    message: String,
    advice_for_flags: Option<&'static str>,
    is_repeat: bool,
}

pub type Result<T, E = InputError> = std::result::Result<T, E>;

impl From<String> for InputError {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for InputError {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl InputError {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            place: None,
            message: message.into(),
            advice_for_flags: None,
            is_repeat: false,
        }))
    }

    #[cold]
    pub fn overflow() -> Self {
        Self::new(format!("{}; use units that bring them nearer to 1", collide::Error::Overflow))
    }

    /// Names the key, column or flag that has the error.
    pub fn at(mut self, place: impl Into<String>) -> Self {
        self.0.place = Some(place.into());
        self
    }

    /// Marks it as about a value that another name gives too.
    pub fn about_a_repeat(mut self) -> Self {
        self.0.is_repeat = true;
        self
    }

    pub fn is_repeat(&self) -> bool {
        self.0.is_repeat
    }

    /// Adds a sentence.
    pub fn with_advice(mut self, advice: &str) -> Self {
        let stop = if self.0.message.ends_with('?') { "" } else { "." };
        self.0.message = format!("{}{stop} {advice}", self.0.message);
        self
    }

    /// Adds a sentence that is shown only if the scenario came from flags.
    pub fn with_advice_for_flags(mut self, advice: &'static str) -> Self {
        self.0.advice_for_flags = Some(advice);
        self
    }

    /// The whole message, with its field names still in backticks.
    pub fn text(&self, from_flags: bool) -> String {
        let Details { place, message, advice_for_flags, .. } = &*self.0;
        let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        match advice_for_flags {
            Some(advice) if from_flags => format!("{place}{message}. {advice}"),
            _ => place + message,
        }
    }
}
