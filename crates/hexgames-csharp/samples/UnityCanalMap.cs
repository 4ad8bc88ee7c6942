// Lays out a map in Unity, with a prefab for each tile id. It has not been run in Unity.

using System.Linq;
using Hexgames;
using UnityEngine;

public class UnityCanalMap : MonoBehaviour
{
    [Tooltip("Each is named for a tile's id, and modelled unturned as a pointy hex of radius 1.")]
    public GameObject[] prefabs;
    public ulong seed = 1;
    public float levelHeight = 0.3f;

    void Start()
    {
        var byId = prefabs.ToDictionary(prefab => prefab.name);
        using var map = Canal.Generate("countryside", new Canal.Config { Width = 32, Height = 20, Seed = seed });
        foreach (var cell in map.Cells())
        {
            var (x, y) = cell.Centre(1);
            var position = new Vector3(x, cell.Level * levelHeight, -y);
            Instantiate(byId[cell.Tile], position, Quaternion.Euler(0, -60 * cell.Rotation, 0), transform);
        }
    }
}
