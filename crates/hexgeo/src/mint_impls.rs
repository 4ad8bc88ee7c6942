//! Conversions to and from `mint`, which glam, nalgebra and cgmath all understand.

use crate::{Hex, Point};

macro_rules! convert {
    ($ours:ident { $x:ident, $y:ident }: $own:ty, $theirs:ident<$number:ty>) => {
        impl From<$ours> for mint::$theirs<$number> {
            fn from(value: $ours) -> Self {
                mint::$theirs { x: value.$x as $number, y: value.$y as $number }
            }
        }

        impl From<mint::$theirs<$number>> for $ours {
            fn from(value: mint::$theirs<$number>) -> Self {
                $ours { $x: <$own>::from(value.x), $y: <$own>::from(value.y) }
            }
        }
    };
}

convert!(Point { x, y }: f64, Point2<f64>);
convert!(Point { x, y }: f64, Point2<f32>);
convert!(Point { x, y }: f64, Vector2<f64>);
convert!(Point { x, y }: f64, Vector2<f32>);
convert!(Hex { q, r }: i32, Point2<i32>);
convert!(Hex { q, r }: i32, Vector2<i32>);
