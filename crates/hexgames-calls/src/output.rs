//! Writing the result of a call.

use hexgeo::Hex;
use hexgeo_files::json;
use serde::Serialize;
use serde_json::Value;

use crate::{Answer, Call, Held, Object, Reply, Type};

/// The Rust type of a result.
pub(crate) trait Output {
    const TYPE: Type;

    fn reply(self, call: &Call<'_>) -> Answer<Reply>;
}

/// A result that has a JSON form.
pub(crate) trait Data: Serialize {
    const TYPE: Type;

    fn to_reply(&self) -> Reply {
        Reply::Json(json::to_line(self))
    }

    /// As [`to_reply`](Self::to_reply), for a type that can hand its memory over.
    fn into_reply(self) -> Reply
    where
        Self: Sized,
    {
        self.to_reply()
    }
}

impl<T: Data> Output for T {
    const TYPE: Type = <T as Data>::TYPE;

    fn reply(self, _: &Call<'_>) -> Answer<Reply> {
        Ok(self.into_reply())
    }
}

macro_rules! scalars {
    ($($kind:ty => $type:ident, $reply:expr;)+) => {$(
        impl Data for $kind {
            const TYPE: Type = Type::$type;

            fn to_reply(&self) -> Reply {
                $reply(*self)
            }
        }
    )+};
}

scalars! {
    () => Nothing, |()| Reply::Nothing;
    bool => Bool, Reply::Bool;
    u32 => Int, |number| Reply::Int(u64::from(number));
    u64 => Seed, Reply::Int;
    f64 => Number, Reply::Number;
}

impl Data for str {
    const TYPE: Type = Type::Text;

    fn to_reply(&self) -> Reply {
        Reply::Text(self.to_owned())
    }
}

impl Data for String {
    const TYPE: Type = Type::Text;

    fn to_reply(&self) -> Reply {
        self.as_str().to_reply()
    }

    fn into_reply(self) -> Reply {
        Reply::Text(self)
    }
}

impl<T: Data + ?Sized> Data for &T {
    const TYPE: Type = <T as Data>::TYPE;

    fn to_reply(&self) -> Reply {
        T::to_reply(self)
    }
}

impl<T: Data> Data for Option<T> {
    const TYPE: Type = Type::Optional(&<T as Data>::TYPE);

    fn to_reply(&self) -> Reply {
        self.as_ref().map_or(Reply::Nothing, T::to_reply)
    }
}

impl<T: Data> Data for [T] {
    const TYPE: Type = Type::List(&<T as Data>::TYPE);
}

impl<T: Data> Data for Vec<T> {
    const TYPE: Type = Type::List(&<T as Data>::TYPE);
}

results!(Hex => Type::Shape("Cell"));

/// Declares results that are put together as a [`Value`], each with the shape of its own name.
macro_rules! shapes {
    ($($name:ident),+) => {$(
        #[derive(serde::Serialize)]
        pub(crate) struct $name(pub(crate) serde_json::Value);

        results!($name => $crate::Type::Shape(stringify!($name)));
    )+};
}

pub(crate) use shapes;

/// The warnings of the call's own object.
#[derive(Serialize)]
pub(crate) struct Problems<'a>(&'a [Value]);

results!(Problems<'_> => Type::List(&Type::Shape("Problem")));

impl<'a> Call<'a> {
    pub(crate) fn problems(&self) -> Answer<Problems<'a>> {
        Ok(Problems(self.object()?.warnings()))
    }
}

/// The bytes of a file.
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Output for Bytes {
    const TYPE: Type = Type::Bytes;

    fn reply(self, _: &Call<'_>) -> Answer<Reply> {
        Ok(Reply::Bytes(self.0))
    }
}

/// A copy of the call's own object, or of a part of it. It has the same warnings, which are not told again.
pub(crate) struct Copied<T>(pub(crate) T);

impl<T: Held> Output for Copied<T> {
    const TYPE: Type = Type::Object(T::NAME);

    fn reply(self, call: &Call<'_>) -> Answer<Reply> {
        Ok(Reply::Object(Object::new(self.0, call.object()?.warnings().to_vec())))
    }
}

/// The call's own object, so that calls can be chained.
pub(crate) struct Same<T>(std::marker::PhantomData<T>);

impl<T> Same<T> {
    pub(crate) const OBJECT: Self = Self(std::marker::PhantomData);
}

impl<T: Held> Output for Same<T> {
    const TYPE: Type = Type::Object(T::NAME);

    fn reply(self, call: &Call<'_>) -> Answer<Reply> {
        Ok(Reply::Object(call.object()?.clone()))
    }
}
