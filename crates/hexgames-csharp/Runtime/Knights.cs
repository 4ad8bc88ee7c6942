#nullable enable
using System;

namespace Hexgames
{
    public static partial class Knights
    {
        public partial class Pos
        {
            /// <summary>One whose keys are yet to be set.</summary>
            public Pos() { }

            /// <summary>The hex in odd-r column <paramref name="x"/> and row <paramref name="y"/>.</summary>
            public Pos(int x, int y) => (X, Y) = (x, y);
        }

        /// <summary>Whoever is to play a side: a built-in player's name, an <see cref="Ai"/> or a bot.</summary>
        public sealed class Contender : IArgument
        {
            private readonly object? given;

            /// <summary>A bot. Its view is disposed of when it returns.</summary>
            public Contender(Func<View, Command> bot) => given = bot;

            private Contender(object? given) => this.given = given;

            object? IArgument.Given => given;

            /// <summary><c>random</c>, <c>greedy</c> or <c>search</c>.</summary>
            public static implicit operator Contender(string kind) => new Contender((object)kind);

            /// <summary>A built-in player with a seed of its own.</summary>
            public static implicit operator Contender(Ai ai) => new Contender((object)ai);
        }
    }
}
