//! Each field reads its values as they are written.

use super::fields::key::Key;
use crate::value::{Decimal, Parts, Result, Value};

fn read(key: &str, text: &str, decimal: Decimal) -> Result<Value> {
    Key::named(key).unwrap().value_type().text(text, decimal).map(|parsed| parsed.value)
}

#[test]
fn numbers_are_read_as_written() {
    #[rustfmt::skip]
    let cases = [
        ("e", "1/4", 0.25), ("e", "80 %", 0.8), ("e", ".5", 0.5), ("ma", "150g", 0.15), ("ma", "1/2 t", 500.0),
        ("ma", "Static", f64::INFINITY), ("va", "−36 km/h", -10.0), ("va", "+2.5e-3", 0.0025),
        ("va_angle", "0.5 turn", 180.0), ("ma", "1,500.25", 1500.25), ("ma", "1.500,25", 1500.25), ("va", "1,050.00", 1050.0),
        ("va", "1.500,00", 1500.0), ("va", "2,000,000", 2e6), ("ia", "1,500.5", 1500.5), ("va", "1 / 4", 0.25), ("ma", "２．５", 2.5),
    ];
    for (key, text, expected) in cases {
        assert_eq!(read(key, text, Decimal::Point), Ok(Value::Number(expected)), "{key} {text}");
    }
}

#[test]
fn vectors_are_read_as_written() {
    use Decimal::*;
    #[rustfmt::skip]
    let cases: &[(&str, Decimal, &[f64])] = &[
        ("5,0", Point, &[5.0, 0.0]), ("( -2, 0 )", Point, &[-2.0, 0.0]), ("[1,2,3]", Point, &[1.0, 2.0, 3.0]),
        ("36,72 km/h", Point, &[10.0, 20.0]), ("(36, 72) km/h", Point, &[10.0, 20.0]),
        ("36 km/h, 2 m/s", Point, &[10.0, 2.0]), ("[5. 0.5]", Point, &[5.0, 0.5]),
        ("(2,5; 1)", Comma, &[2.5, 1.0]), ("5,-2", Unknown, &[5.0, -2.0]), ("（５，０）", Point, &[5.0, 0.0]),
        ("1 0 -2.5", Point, &[1.0, 0.0, -2.5]), ("36 72 km/h", Point, &[10.0, 20.0]), ("[1e-3  2e1]", Point, &[0.001, 20.0]),
        ("(100 200)", Point, &[100.0, 200.0]), ("<1, 2>", Point, &[1.0, 2.0]), ("c(1, 2)", Point, &[1.0, 2.0]),
        ("2i+j", Point, &[2.0, 1.0]), ("-i - 2.5 j + k", Point, &[-1.0, -2.5, 1.0]), ("3j + 2*i", Point, &[2.0, 3.0]),
        ("(36i - 72j) km/h", Point, &[10.0, -20.0]), ("(36 km/h)î − (-2 m/s)ĵ", Point, &[10.0, 2.0]), ("1e-3i+2,5j", Unknown, &[0.001, 2.5]),
        ("Vector2(1, 0)", Point, &[1.0, 0.0]), ("new Vector2(1.5f, 0f)", Point, &[1.5, 0.0]), ("<Vector2(1, 2)>", Point, &[1.0, 2.0]),
        ("array([1., 2.], dtype=float32)", Point, &[1.0, 2.0]), ("(np.float64(1.0), np.float64(2.0))", Point, &[1.0, 2.0]),
        ("array([1., 2.])", Point, &[1.0, 2.0]), ("Vec3 { x: 1, y: 0, z: -2 }", Point, &[1.0, 0.0, -2.0]), ("Vec2d(x=1, y=2)", Point, &[1.0, 2.0]),
        ("X=1.500 Y=0.000 Z=2.000", Unknown, &[1.5, 0.0, 2.0]), ("{X:1 Y:2}", Point, &[1.0, 2.0]), (r#"{"y":1e1,"x":-1}"#, Point, &[-1.0, 10.0]),
    ];
    for &(text, decimal, expected) in cases {
        assert_eq!(
            read("va", text, decimal),
            Ok(Value::Vector(Parts::components(expected))),
            "{text}"
        );
    }
    assert_eq!(read("va", "2 m/s at 37°", Point).unwrap(), read("va", "2@37", Point).unwrap());
    assert_eq!(read("va", "2,5", Comma), Ok(Value::Number(2.5)));
}

#[test]
fn ambiguous_values_are_refused() {
    #[rustfmt::skip]
    let cases = [
        ("ma", "1,5"), ("ma", "1,500"), ("ma", "1 500"), ("ma", "nan"), ("ma", "1e999"), ("ma", "1/0"), ("ma", "0x10"),
        ("ma", "2 m"), ("va", "inf"), ("va", "1,000"), ("va", "5,"), ("va", "(5,0"), ("va", "1,2,3,4"),
        ("va", "(2)"), ("va", "12@"), ("va", "12 @ 3 m"), ("wa", "1,2"), ("ia", "cube"), ("stick", "maybe"),
        ("va", "1 500"), ("va", "1 500.5 m/s"), ("va", "1 1/2"), ("pa", "5 ft 3 in"), ("va", "5k"), ("va", "3+4j"), ("va", "2i+3i"), ("va", "2i 3j"),
        ("va", "-(2i+3j)"), ("va", "2(i+j)"), ("va", "2i+3"), ("va", "polar(5, 30)"), ("va", "x=1 z=2"), ("va", "x=1 x=2"), ("va", "x=1 y=2 w=3"), ("ma", "2 ton"),
    ];
    for (key, text) in cases {
        assert!(read(key, text, Decimal::Point).is_err(), "{key} {text}");
    }
    assert!(read("va", "2,5", Decimal::Unknown).is_err());
    assert!(read("va", "1.234,5", Decimal::Unknown).is_err());
    assert_eq!(read("va", "1.234,5", Decimal::Comma), Ok(Value::Number(1234.5)));
}
