#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Hexgames
{
    public partial class Cell
    {
        /// <summary>One whose keys are yet to be set.</summary>
        public Cell() { }

        /// <summary>The cell at axial <paramref name="q"/> and <paramref name="r"/>.</summary>
        public Cell(int q, int r) => (Q, R) = (q, r);
    }

    public static partial class Canal
    {
        /// <summary>A cell of a map, with what stands on it.</summary>
        public readonly struct MapCell
        {
            /// <summary>Its axial column, which grows to the east.</summary>
            public readonly int Q;

            /// <summary>Its row, which grows to the south.</summary>
            public readonly int R;

            /// <summary>Its tile's id.</summary>
            public readonly string Tile;

            /// <summary>Steps of 60 degrees counter-clockwise, with north up, from 0 to 5.</summary>
            public readonly int Rotation;

            /// <summary>Its height, from 0.</summary>
            public readonly int Level;

            private MapCell(int[] numbers, int at, string[] ids) =>
                (Q, R, Tile, Rotation, Level) = (numbers[at], numbers[at + 1], ids[numbers[at + 2]], numbers[at + 3], numbers[at + 4]);

            /// <summary>Its centre, to the east and the south, among pointy hexes of this radius.</summary>
            public (float X, float Y) Centre(float radius) => (radius * MathF.Sqrt(3) * (Q + R / 2f), radius * 1.5f * R);

            internal static MapCell[] Read(Value value)
            {
                using (value)
                {
                    var ids = Json.Parse(value.Text()!).ToArray(id => (string)id);
                    var start = value.Part(1, out var size);
                    var cells = new MapCell[size / 20];
                    // A few at a time, so that a large map makes no large garbage.
                    var numbers = new int[5 * 512];
                    for (var at = 0; at < cells.Length; at++)
                    {
                        if (at % 512 == 0) Marshal.Copy(start + 20 * at, numbers, 0, 5 * Math.Min(512, cells.Length - at));
                        cells[at] = new MapCell(numbers, 5 * (at % 512), ids);
                    }
                    return cells;
                }
            }
        }

        /// <summary>The files of a Tiled map.</summary>
        public sealed class TiledExport
        {
            internal TiledExport(List<byte[]> parts)
            {
                var sheets = new Dictionary<string, byte[]>();
                for (var at = 1; at < parts.Count; at += 2) sheets[Encoding.UTF8.GetString(parts[at])] = parts[at + 1];
                (Map, Sheets) = (Encoding.UTF8.GetString(parts[0]), sheets);
            }

            /// <summary>The map's text.</summary>
            public string Map { get; }

            /// <summary>Each PNG file, by the path that the map gives it.</summary>
            public IReadOnlyDictionary<string, byte[]> Sheets { get; }
        }
    }
}
