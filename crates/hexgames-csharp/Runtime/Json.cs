#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Hexgames
{
    /// <summary>
    /// Any JSON value. A key that is missing reads as null, and a cast to the wrong type throws
    /// <see cref="InvalidCastException"/>. Unity has no JSON library that this package could share.
    /// </summary>
    public sealed class Json
    {
        private const int MaxDepth = 256;
        private const ulong MaxUnquoted = (1UL << 53) - 1;

        /// <summary>JSON's null.</summary>
        public static readonly Json Null = new Json(null);

        // A bool, long, ulong, double, string, list or dictionary.
        private readonly object? value;

        internal Json(object? value) => this.value = value;

        /// <summary>An object with no keys.</summary>
        public static Json Object() => new Json(new Dictionary<string, Json>());

        /// <summary>A list.</summary>
        public static Json List(IEnumerable<Json> items) => new Json(items.ToList());

        /// <summary>Reads strict JSON, or throws <see cref="FormatException"/>.</summary>
        public static Json Parse(string text) => new JsonReader(text, MaxDepth).Whole();

        /// <summary>Whether it is null.</summary>
        public bool IsNull => value == null;

        /// <summary>An object's keys.</summary>
        public IReadOnlyCollection<string> Keys => Expect<Dictionary<string, Json>>("an object").Keys;

        /// <summary>A list's items.</summary>
        public IReadOnlyList<Json> Items => Expect<List<Json>>("a list");

        /// <summary>A list's item.</summary>
        public Json this[int index] => Items[index];

        /// <summary>An object's value. Setting it to C#'s null removes the key.</summary>
        [System.Diagnostics.CodeAnalysis.AllowNull]
        public Json this[string key]
        {
            get => Expect<Dictionary<string, Json>>("an object").TryGetValue(key, out var found) ? found : Null;
            set
            {
                var entries = Expect<Dictionary<string, Json>>("an object");
                if (value == null) entries.Remove(key);
                else entries[key] = value;
            }
        }

        /// <summary>Itself, or C#'s null for JSON's.</summary>
        public Json? OrNull() => IsNull ? null : this;

        /// <summary>The same object, with typed properties. They share their keys.</summary>
        public T As<T>() where T : Shape, new()
        {
            Expect<Dictionary<string, Json>>("an object");
            return new T { Json = this };
        }

        /// <summary>A list's items, each as <paramref name="read"/> gives it.</summary>
        public T[] ToArray<T>(Func<Json, T> read) => Items.Select(read).ToArray();

        /// <summary>A switch.</summary>
        public static implicit operator Json(bool flag) => new Json(flag);

        /// <summary>A whole number.</summary>
        public static implicit operator Json(int number) => new Json((long)number);

        /// <summary>A whole number.</summary>
        public static implicit operator Json(long number) => new Json(number);

        /// <summary>A seed. Past 2^53 - 1 it is written in quotes, as in the files.</summary>
        public static implicit operator Json(ulong seed) =>
            seed > MaxUnquoted ? new Json(seed.ToString(CultureInfo.InvariantCulture)) : new Json((long)seed);

        /// <summary>A number.</summary>
        public static implicit operator Json(double number) => new Json(number);

        /// <summary>A string. For JSON text, use <see cref="Parse"/>.</summary>
        public static implicit operator Json(string text) => new Json(text);

        /// <summary>A switch.</summary>
        public static explicit operator bool(Json json) => json.Expect<bool>("true or false");

        /// <summary>A whole number.</summary>
        public static explicit operator int(Json json) => checked((int)(long)json);

        /// <summary>A whole number.</summary>
        public static explicit operator long(Json json) => json.Expect<long>("a whole number");

        /// <summary>A seed, in quotes or not.</summary>
        public static explicit operator ulong(Json json) => json.value switch
        {
            ulong seed => seed,
            string digits => ulong.Parse(digits, CultureInfo.InvariantCulture),
            _ => checked((ulong)(long)json),
        };

        /// <summary>A number.</summary>
        public static explicit operator double(Json json) => json.value switch
        {
            long number => number,
            ulong number => number,
            _ => json.Expect<double>("a number"),
        };

        /// <summary>A string.</summary>
        public static explicit operator string(Json json) => json.Expect<string>("a string");

        /// <summary>Its JSON text, on one line.</summary>
        public override string ToString()
        {
            var text = new StringBuilder();
            Write(text, 0);
            return text.ToString();
        }

        private T Expect<T>(string what) =>
            value is T found ? found : throw new InvalidCastException($"expected {what}, found {this}");

        private void Write(StringBuilder text, int depth)
        {
            if (depth > MaxDepth) throw new ArgumentException("a JSON value holds itself, or is too deep");
            var comma = "";
            switch (value)
            {
                case null:
                    text.Append("null");
                    break;
                case bool flag:
                    text.Append(flag ? "true" : "false");
                    break;
                case string words:
                    Quote(text, words);
                    break;
                case double number:
                    // In quotes, NaN is refused with its path, and not as broken JSON.
                    var digits = number.ToString("R", CultureInfo.InvariantCulture);
                    if (double.IsFinite(number)) text.Append(digits);
                    else Quote(text, digits);
                    break;
                case List<Json> items:
                    text.Append('[');
                    foreach (var item in items)
                    {
                        (item ?? Null).Write(text.Append(comma), depth + 1);
                        comma = ",";
                    }
                    text.Append(']');
                    break;
                case Dictionary<string, Json> entries:
                    text.Append('{');
                    foreach (var entry in entries)
                    {
                        Quote(text.Append(comma), entry.Key);
                        entry.Value.Write(text.Append(':'), depth + 1);
                        comma = ",";
                    }
                    text.Append('}');
                    break;
                default:
                    text.Append(Convert.ToString(value, CultureInfo.InvariantCulture));
                    break;
            }
        }

        private static void Quote(StringBuilder text, string words)
        {
            text.Append('"');
            foreach (var letter in words)
            {
                if (letter == '"' || letter == '\\') text.Append('\\').Append(letter);
                else if (letter < ' ') text.Append("\\u").Append(((int)letter).ToString("x4"));
                else text.Append(letter);
            }
            text.Append('"');
        }
    }
}
