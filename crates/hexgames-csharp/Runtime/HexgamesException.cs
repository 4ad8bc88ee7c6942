#nullable enable
using System;
using System.Collections.Generic;

namespace Hexgames
{
    /// <summary>Why a call was refused. A refused call changes nothing.</summary>
    public sealed class HexgamesException : Exception
    {
        internal HexgamesException(Json refusal) : base((string)refusal["message"])
        {
            Code = (string)refusal["code"];
            Problems = refusal["problems"].ToArray(problem => problem.As<Problem>());
            Rule = refusal["rule"].IsNull ? null : (string)refusal["rule"];
            Cells = refusal["cells"].ToArray(cell => cell.As<Cell>());
        }

        /// <summary><c>invalid</c> for bad input; otherwise such as <c>impossible</c> or <c>too_far</c>.</summary>
        public string Code { get; }

        /// <summary>With <c>invalid</c>, everything that is wrong with the input.</summary>
        public IReadOnlyList<Problem> Problems { get; }

        /// <summary>The config key of the rule that a canal map could not keep.</summary>
        public string? Rule { get; }

        /// <summary>The cells at which it could not.</summary>
        public IReadOnlyList<Cell> Cells { get; }
    }
}
