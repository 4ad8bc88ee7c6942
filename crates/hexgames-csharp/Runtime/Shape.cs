#nullable enable
using System;
using System.Linq;

namespace Hexgames
{
    /// <summary>
    /// An object of one of the JSON formats, with a property for each key. A list's property gives a
    /// new array each time, so change a list by setting it.
    /// </summary>
    public abstract class Shape
    {
        /// <summary>The object itself, which also has any key that lacks a property.</summary>
        public Json Json { get; internal set; } = Json.Object();

        /// <summary>Its JSON text.</summary>
        public override string ToString() => Json.ToString();

        /// <summary>A property's value as JSON, or null for none.</summary>
        internal static Json? Written(object? value) => value switch
        {
            null => null,
            Json json => json,
            Shape shape => shape.Json,
            string text => (Json)text,
            bool flag => (Json)flag,
            int number => (Json)number,
            long number => (Json)number,
            ulong seed => (Json)seed,
            double number => (Json)number,
            Array items => Json.List(items.Cast<object?>().Select(item => Written(item) ?? Json.Null)),
            _ => throw new ArgumentException($"a {value.GetType()} has no JSON"),
        };
    }

    /// <summary>A file of the shape <typeparamref name="T"/>: its value, its text or its bytes.</summary>
    public sealed class Source<T> : IArgument where T : Shape
    {
        private readonly object? given;

        private Source(object? given) => this.given = given;

        object? IArgument.Given => given;

        /// <summary>Its value.</summary>
        public static implicit operator Source<T>(T value) => new Source<T>(value);

        /// <summary>Its text.</summary>
        public static implicit operator Source<T>(string text) => new Source<T>(text);

        /// <summary>Its bytes.</summary>
        public static implicit operator Source<T>(byte[] bytes) => new Source<T>(bytes);
    }

    /// <summary>A file as for <see cref="Source{T}"/>, a shipped one's name, or a checked one.</summary>
    public sealed class Source<T, TChecked> : IArgument where T : Shape where TChecked : Handle
    {
        private readonly object? given;

        private Source(object? given) => this.given = given;

        object? IArgument.Given => given;

        /// <summary>Its value.</summary>
        public static implicit operator Source<T, TChecked>(T value) => new Source<T, TChecked>(value);

        /// <summary>Its text, or a shipped one's name.</summary>
        public static implicit operator Source<T, TChecked>(string text) => new Source<T, TChecked>(text);

        /// <summary>Its bytes.</summary>
        public static implicit operator Source<T, TChecked>(byte[] bytes) => new Source<T, TChecked>(bytes);

        /// <summary>A checked one.</summary>
        public static implicit operator Source<T, TChecked>(TChecked handle) => new Source<T, TChecked>(handle);
    }

    /// <summary>An argument that may be given in several ways.</summary>
    internal interface IArgument
    {
        object? Given { get; }
    }
}
