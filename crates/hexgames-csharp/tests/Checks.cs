using System.Collections;
using System.Text;
using Hexgames;

// What the script of hexgames-calls needs. `cargo xtask csharp` writes the rest of this class.
static partial class Script
{
    static readonly Func<Canal.Progress, bool> GoOn = progress => progress.Cells > 0;
    static readonly Func<Canal.Progress, bool> Cancel = _ => false;
    static readonly Knights.Contender Bot = new(view => view.LegalCommands()[^1]);

    public static void Check(bool truth, object what)
    {
        if (!truth) throw new Exception($"failed: {what}");
    }

    // It also reads every typed property, each of which throws if its type is not its key's.
    static Json AsJson(object value)
    {
        switch (value)
        {
            case Shape shape:
                foreach (var property in shape.GetType().GetProperties()) AsJson(property.GetValue(shape));
                return shape.Json;
            case Canal.MapCell cell:
                var json = Json.Object();
                (json["q"], json["r"], json["tile"]) = (cell.Q, cell.R, cell.Tile);
                (json["rotation"], json["level"]) = (cell.Rotation, cell.Level);
                return json;
            case string text:
                return text;
            case IEnumerable items:
                return Json.List(items.Cast<object>().Select(AsJson));
            case IFormattable or bool:
                return Json.Parse(FormattableString.Invariant($"{value}").ToLower());
            default:
                return (Json)value ?? Json.Null;
        }
    }

    static T Same<T>(int line, T found, string expected)
    {
        var (ours, theirs) = (AsJson(found), Json.Parse(expected));
        var isSame = found is Canal.MapCell[]
            ? ours.Items.Count == theirs.Items.Count
                && ours.Items.Zip(theirs.Items).All(it => it.Second.Keys.All(key => $"{it.First[key]}" == $"{it.Second[key]}"))
            : $"{ours}" == $"{theirs}";
        Check(isSame, $"script.txt:{line}: found {ours}");
        return found;
    }

    static IEnumerable<byte> Bytes(object value) => value switch
    {
        string text => Encoding.UTF8.GetBytes(text),
        Canal.TiledExport files => Bytes(files.Map).Concat(files.Sheets.SelectMany(it => Bytes(it.Key).Concat(it.Value))),
        _ => (byte[])value,
    };

    static T Digested<T>(int line, T found, uint expected)
    {
        Check(Bytes(found).Aggregate(2166136261u, (hash, next) => (hash ^ next) * 16777619u) == expected, $"script.txt:{line}");
        return found;
    }

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static void Refused(int line, Action call, string code) =>
        Check(Throws<HexgamesException>(call).Code == code, $"script.txt:{line}");
}
