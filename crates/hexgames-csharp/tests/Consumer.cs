using System.Diagnostics;
using Hexgames;
using static Script;

static class Consumer
{
    static readonly Canal.Config Small = new() { Width = 12, Height = 8, Seed = ulong.MaxValue };

    static void Main(string[] args)
    {
        if (args.Length > 0)
        {
            Console.WriteLine(Time(args[0]));
            return;
        }
        foreach (var test in new Action[] { Readme.Run, Run, Streams, BadInput, Callbacks, Collection, Disposal, Values })
        {
            test();
            Console.WriteLine($"ok: {test.Method.DeclaringType}.{test.Method.Name}");
        }
        Check(Version.Parse(Library.Version).ToString(3) == typeof(Library).Assembly.GetName().Version.ToString(3), "versions");
    }

    static void Collect()
    {
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
        GC.WaitForPendingFinalizers();
    }

    static void Streams()
    {
        static Canal.MapCell[] Strip(Canal.World world, int y) =>
            Enumerable.Range(0, 4).SelectMany(x => world.Region(16 * x, y, 16, 8).Cells()).ToArray();

        using var shared = new Canal.World("waterways", "{\"seed\": 5}");
        var threads = new[] { 0, 4 }.Select(y => Task.Factory.StartNew(() => Strip(shared, y), TaskCreationOptions.LongRunning)).ToArray();
        var alone = new Canal.World("waterways", new Canal.Config { Seed = 5 }).Region(0, 0, 64, 12).Cells();
        Check(threads.SelectMany(it => it.Result).ToHashSet().SetEquals(alone), "two threads see one world");
    }

    static void BadInput()
    {
        var error = Throws<HexgamesException>(() => Canal.Generate("waterways", "{\n\"width\": 0, \"seed\": \"x\"}"));
        Check(error.Problems.Select(it => (it.Path, it.Line)).SequenceEqual(new[] { ("$.width", (int?)2), ("$.seed", 2) }), error);
        var battle = new Knights.Battle();
        foreach (var call in new Action[]
        {
            () => Canal.Generate(null),
            () => Canal.Generate((string)null),
            () => Canal.Generate("v0\0"),
            () => Canal.Generate("\ud800"),
            () => Canal.Generate(new byte[0]),
            () => Canal.Generate("v0", "{}\0{"),
            () => Canal.Generate("v0", Small).ToPlacements(double.NaN),
            () => battle.Submit(new Knights.Command()),
            () => battle.Route(1, null),
            () => battle.View(-1),
            () => battle.PlayTurn(new Knights.Contender(_ => null)),
            () => new Knights.Ai("greedy").Choose(null),
        })
        {
            Check(Throws<HexgamesException>(call).Code == "invalid", call.Method);
        }
        Check(battle.History().Length == 0, "a refusal changes nothing");
        var told = new List<Problem>();
        Library.OnWarning = told.Add;
        battle.Submit("{\"type\": \"end_turn\", \"unit\": 1}");
        Check(told.Single().Path == "$.unit", "a warning that no object keeps");
        Check(Canal.Generate("v0", "{\"widht\": 8}").Warnings[0].Suggestion == "width", "a misspelt key");
    }

    static void Callbacks()
    {
        Check(Throws<HexgamesException>(() => Canal.Generate("waterways", Small, _ => false)).Code == "cancelled", "cancelled");
        Throws<TimeoutException>(() => Canal.Generate("waterways", Small, _ => throw new TimeoutException()));
        var battle = new Knights.Battle();
        Check(Throws<HexgamesException>(() => battle.PlayTurn(new(_ => battle.LegalCommands()[0]))).Code == "busy", "busy");
        Knights.View lent = null;
        battle.PlayTurn(new(view => (lent = view).LegalCommands()[^1]));
        Throws<ObjectDisposedException>(() => lent.Data());
    }

    // Nothing but the call refers to the set, the callback or the old map.
    static void Collection()
    {
        static bool Collects(Canal.Progress _)
        {
            Collect();
            return true;
        }

        var area = new Canal.Area { Around = new Cell(4, 4), Radius = 2 };
        var made = Canal.Generate(new Canal.TileSet("waterways"), Small, Collects).Regenerate(area, 2, onProgress: Collects);
        Check(made.ToJson() == Canal.Generate("waterways", Small).Regenerate(area, 2).ToJson(), "a collection in mid-call");
        new Knights.Battle().PlayTurn(new(view => Collects(null) ? view.LegalCommands()[^1] : null));
    }

    static void Disposal()
    {
        var tiles = new Canal.TileSet("waterways");
        var map = Canal.Generate(tiles, Small, _ =>
        {
            tiles.Dispose();
            return true;
        });
        Check(map.Cells().Length == 96 && map.Config.Seed == ulong.MaxValue, "disposal in mid-call");
        map.Dispose();
        map.Dispose();
        Throws<ObjectDisposedException>(() => map.Cells());
        Throws<ObjectDisposedException>(() => Canal.Generate(tiles));
    }

    static void Values()
    {
        const string text = "{\"a\":[1,-2.5,\"q\\\"\\\\\\u000aé\",true,null,18446744073709551615],\"b\":{}}";
        Check(Json.Parse(text).ToString() == text, Json.Parse(text));
        foreach (var bad in new[] { "", "{", "[1,]", "[1 2]", "\"\\x\"", "\"\\u12", "1 1", new string('[', 9999) })
        {
            Throws<FormatException>(() => Json.Parse(bad));
        }
        Check(new Knights.Battle().Seed != new Knights.Battle().Seed, "seeds from the system");
    }

    // The seconds for a map of 128 by 128 with its cells read, as hexgames-calls' benches/native.rs has them.
    static double Time(string name)
    {
        using var tiles = new Canal.TileSet(name);
        double Once(int seed)
        {
            var (watch, sum) = (Stopwatch.StartNew(), 0);
            using (var map = Canal.Generate(tiles, new Canal.Config { Width = 128, Height = 128, Seed = (ulong)seed }))
            {
                foreach (var cell in map.Cells()) sum += cell.Rotation;
            }
            Check(sum > 0, "cells");
            return watch.Elapsed.TotalSeconds;
        }
        return Enumerable.Range(1, 5).Average(seed => Enumerable.Range(0, 5).Min(_ => Once(seed)));
    }
}
