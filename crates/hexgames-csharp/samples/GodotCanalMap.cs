// Lays out a map in Godot 4, with a scene for each tile id. It has not been run in Godot.

using Godot;
using Hexgames;

public partial class GodotCanalMap : Node3D
{
    // res://tiles/ID.tscn is modelled unturned as a pointy hex of radius 1.
    [Export] public int Seed { get; set; } = 1;
    [Export] public float LevelHeight { get; set; } = 0.3f;

    public override void _Ready()
    {
        using var map = Canal.Generate("countryside", new Canal.Config { Width = 32, Height = 20, Seed = (ulong)Seed });
        foreach (var cell in map.Cells())
        {
            var tile = GD.Load<PackedScene>($"res://tiles/{cell.Tile}.tscn").Instantiate<Node3D>();
            var (x, y) = cell.Centre(1);
            tile.Position = new Vector3(x, cell.Level * LevelHeight, y);
            tile.RotationDegrees = new Vector3(0, 60 * cell.Rotation, 0);
            AddChild(tile);
        }
    }
}
