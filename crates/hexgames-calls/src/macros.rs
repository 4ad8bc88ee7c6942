//! The macros in which the table is written.

/// A group of entries: `calls!(Type, |this, call| ENTRY…)`. An entry is
///
/// ```text
/// /// Its documentation, for every language.
/// Role name(parameter: Type = default, #[option] other: Type) -> Type [Pace] { body }
/// ```
///
/// Each parameter's type is an [`Argument`](crate::Argument), and its default is JSON. The result's
/// is an `Output`. So what the table declares is what the body was compiled with.
macro_rules! calls {
    ($class:ty, |$this:ident, $call:ident| $(
        $(#[doc = $doc:literal])+
        $role:ident $name:ident(
            $($(#[$option:ident])? $parameter:ident: $kind:ty $(= $default:tt)?),* $(,)?
        ) -> $result:ty $([$pace:ident])? { $($body:tt)* }
    )*) => {&[$($crate::Entry {
        name: stringify!($name),
        doc: &[$($doc),+],
        role: $crate::Role::$role,
        pace: calls!(@pace $($pace)?),
        parameters: &[$($crate::Parameter {
            name: stringify!($parameter),
            kind: <$kind as $crate::Argument>::TYPE,
            default: calls!(@default $($default)?),
            is_option: calls!(@is $($option)?),
        }),*],
        result: <$result as $crate::output::Output>::TYPE,
        #[allow(unused_variables, unused_mut, reason = "an entry may not need its object")]
        #[allow(clippy::let_unit_value, reason = "an entry may have no result")]
        body: |$call| {
            let mut places = 0..;
            $(
                let input = $call.input(&mut places, stringify!($parameter));
                let $parameter: $kind = input.or(calls!(@default $($default)?)).read()?;
            )*
            calls!(@this $role, $class, $this, $call);
            let result: $result = { $($body)* };
            $crate::output::Output::reply(result, $call)
        },
    }),*]};
    (@pace) => { $crate::Pace::Quick };
    (@pace $pace:ident) => { $crate::Pace::$pace };
    (@default) => { None };
    (@default $default:tt) => { Some(stringify!($default)) };
    (@is) => { false };
    (@is option) => { true };
    (@this Constructor, $($rest:tt)*) => {};
    (@this Function, $($rest:tt)*) => {};
    (@this Mutator, $class:ty, $this:ident, $call:ident) => {
        let mut held = $call.object()?.write::<$class>()?;
        let $this = &mut *held;
    };
    (@this $reads:ident, $class:ty, $this:ident, $call:ident) => {
        let held = $call.object()?.read::<$class>()?;
        let $this = &*held;
    };
}

/// Makes a type a class: `class!(/// doc STATIC: Type as "Name" = [groups]; { its own `Held` items })`.
macro_rules! class {
    (
        $(#[doc = $doc:literal])+
        $vis:vis $class:ident: $kind:ty as $name:literal = [$($group:expr),+] { $($own:item)* }
    ) => {
        $(#[doc = $doc])+
        $vis static $class: $crate::Class = $crate::Class {
            name: $name,
            doc: &[$($doc),+],
            groups: &[$($group),+],
            restore: |saved, warnings| {
                Ok($crate::Object::new(<$kind as $crate::Held>::restore(saved)?, warnings))
            },
        };

        impl $crate::Held for $kind {
            const NAME: &'static str = $name;

            fn class() -> &'static $crate::Class {
                &$class
            }

            $($own)*
        }

        impl $crate::output::Output for $kind {
            const TYPE: $crate::Type = $crate::Type::Object($name);

            fn reply(self, call: &$crate::Call<'_>) -> $crate::Answer<$crate::Reply> {
                Ok($crate::Reply::Object($crate::Object::new(self, call.warnings())))
            }
        }
    };
}

/// The items of a `class!` whose objects are compared by value, and saved as their one file.
macro_rules! same_as_its_file {
    () => {
        fn equals(&self, other: &Self) -> bool {
            self == other
        }

        fn save(&self) -> Option<Vec<Vec<u8>>> {
            Some(vec![self.to_json().into()])
        }

        fn restore(files: &[Vec<u8>]) -> $crate::Answer<Self> {
            Ok(Self::from_json($crate::object::saved(files, 0))?)
        }
    };
}

/// Gives types that are read as a file's values are their [`Type`](crate::Type).
macro_rules! arguments {
    ($($kind:ty => $type:expr),+ $(,)?) => {$(
        impl $crate::argument::Plain for $kind {
            const TYPE: $crate::Type = $type;
        }
    )+};
}

/// Gives types that are written as JSON their [`Type`](crate::Type).
macro_rules! results {
    ($($kind:ty => $type:expr),+ $(,)?) => {$(
        impl $crate::output::Data for $kind {
            const TYPE: $crate::Type = $type;
        }
    )+};
}

/// Gives types that are read from files their [`FileType`](crate::FileType).
macro_rules! files {
    ($($kind:ty => $type:expr),+ $(,)?) => {$(
        impl $crate::file::Filed for $kind {
            const FILE: $crate::FileType = $type;
        }
    )+};
}

/// Makes errors that have a `code` refusals.
macro_rules! refusals {
    ($($kind:ty),+ $(,)?) => {$(
        impl From<$kind> for $crate::Refusal {
            fn from(error: $kind) -> Self {
                Self::new(error.code(), error)
            }
        }
    )+};
}
