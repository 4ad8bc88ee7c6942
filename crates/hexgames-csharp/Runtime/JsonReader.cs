#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Hexgames
{
    /// <summary>Reads strict JSON, which is what the library writes. Files go to the library as text.</summary>
    internal sealed class JsonReader
    {
        private readonly string text;
        private readonly int maxDepth;
        private int at;

        internal JsonReader(string text, int maxDepth) => (this.text, this.maxDepth) = (text, maxDepth);

        internal Json Whole()
        {
            var value = Value(0);
            SkipSpace();
            return at == text.Length ? value : throw Expected("the end");
        }

        private Json Value(int depth)
        {
            if (depth > maxDepth) throw Expected("less nesting");
            if (Takes("{"))
            {
                var entries = new Dictionary<string, Json>();
                while (!Takes("}"))
                {
                    if (entries.Count > 0) Take(",");
                    Take("\"");
                    var key = RestOfString();
                    Take(":");
                    entries[key] = Value(depth + 1);
                }
                return new Json(entries);
            }
            if (Takes("["))
            {
                var items = new List<Json>();
                while (!Takes("]"))
                {
                    if (items.Count > 0) Take(",");
                    items.Add(Value(depth + 1));
                }
                return new Json(items);
            }
            if (Takes("\"")) return RestOfString();
            if (Takes("null")) return Json.Null;
            if (Takes("true")) return true;
            return Takes("false") ? (Json)false : Number();
        }

        private Json Number()
        {
            var (start, culture) = (at, CultureInfo.InvariantCulture);
            while (at < text.Length && "0123456789+-.eE".IndexOf(text[at]) >= 0) at++;
            var digits = text.AsSpan(start, at - start);
            if (long.TryParse(digits, NumberStyles.AllowLeadingSign, culture, out var whole)) return whole;
            if (ulong.TryParse(digits, NumberStyles.None, culture, out var seed)) return new Json(seed);
            return double.TryParse(digits, NumberStyles.Float, culture, out var any) ? (Json)any : throw Expected("a value");
        }

        private string RestOfString()
        {
            var words = new StringBuilder();
            for (var letter = Next(); letter != '"'; letter = Next())
            {
                if (letter != '\\')
                {
                    words.Append(letter);
                    continue;
                }
                var escape = "\"\\/bfnrtu".IndexOf(Next());
                if (escape < 0) throw Expected("an escape");
                var code = escape == 8 ? new string(new[] { Next(), Next(), Next(), Next() }) : null;
                words.Append(code == null ? "\"\\/\b\f\n\r\t"[escape] : (char)int.Parse(code, NumberStyles.AllowHexSpecifier));
            }
            return words.ToString();
        }

        private char Next() => at < text.Length ? text[at++] : throw Expected("a closing quote");

        private void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        private bool Takes(string word)
        {
            SkipSpace();
            var isThere = at < text.Length && text[at] == word[0] && string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            if (isThere) at += word.Length;
            return isThere;
        }

        private void Take(string word)
        {
            if (!Takes(word)) throw Expected(word);
        }

        private FormatException Expected(string what) => new FormatException($"expected {what} at character {at + 1}");
    }
}
