#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Hexgames
{
    /// <summary>
    /// An object in the native library. Dispose of it to give its memory back at once; the garbage
    /// collector does so in the end. A call that is under way keeps it alive, and any later one throws
    /// <see cref="ObjectDisposedException"/>.
    /// </summary>
    public abstract class Handle : IDisposable
    {
        internal Handle(Value value) => Value = value;

        internal Value Value { get; }

        /// <summary>Gives back its memory.</summary>
        public void Dispose() => Value.Dispose();
    }

    /// <summary>A <c>HexgamesValue</c>. Each <c>Take</c> reads data, and frees it.</summary>
    internal sealed class Value : SafeHandle
    {
        public Value() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Where a part is, for as long as this lives; zero past the last.</summary>
        internal IntPtr Part(int index, out int size)
        {
            var start = Native.hexgames_part(this, (UIntPtr)index, out var bytes);
            size = checked((int)bytes);
            return start;
        }

        internal string? Text()
        {
            var start = Part(0, out var size);
            return start == IntPtr.Zero ? null : Marshal.PtrToStringUTF8(start, size);
        }

        internal string? TakeText()
        {
            using (this) return Text();
        }

        internal Json TakeJson() => Json.Parse(TakeText() ?? "null");

        internal List<byte[]> TakeParts()
        {
            using (this)
            {
                var parts = new List<byte[]>();
                for (IntPtr start; (start = Part(parts.Count, out var size)) != IntPtr.Zero;)
                {
                    var part = new byte[size];
                    Marshal.Copy(start, part, 0, size);
                    parts.Add(part);
                }
                return parts;
            }
        }

        /// <summary>For a call that gave its own object.</summary>
        internal T Instead<T>(T own)
        {
            Dispose();
            return own;
        }

        protected override bool ReleaseHandle()
        {
            Native.hexgames_free(handle);
            return true;
        }
    }
}
