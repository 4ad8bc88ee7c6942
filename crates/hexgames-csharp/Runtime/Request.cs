#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Hexgames
{
    /// <summary>One call, which holds all that the library may touch until it returns.</summary>
    internal sealed class Request : IDisposable
    {
        // The library only ever calls these two static methods, which is all that IL2CPP allows, and
        // the fields keep their delegates from the collector.
        private static readonly Native.OnProgress ProgressDelegate = Progress;
        private static readonly Native.Bot BotDelegate = Choose;
        private static readonly IntPtr ProgressPointer = Marshal.GetFunctionPointerForDelegate(ProgressDelegate);
        private static readonly IntPtr BotPointer = Marshal.GetFunctionPointerForDelegate(BotDelegate);

        private readonly List<GCHandle> held = new List<GCHandle>();
        private readonly List<Value> borrowed = new List<Value>();
        private GCHandle command;
        private ExceptionDispatchInfo? thrown;

        internal static Value Call(Handle? on, string name, params (string Name, object? Given)[] given)
        {
            if (on != null && on.Value.IsClosed) throw new ObjectDisposedException(on.GetType().Name);
            using var request = new Request();
            var arguments = Array.ConvertAll(given, it => request.Argument(it.Name, it.Given));
            var (named, count) = (request.Pin(Utf8(name)), (UIntPtr)arguments.Length);
            IntPtr error;
            var value = on == null
                ? Native.hexgames_open(named, arguments, count, out error)
                : Native.hexgames_call(on.Value, named, arguments, count, out error);
            if (error == IntPtr.Zero && request.thrown == null) return Library.Warned(value);

            var refusal = Marshal.PtrToStringUTF8(Native.hexgames_error_json(error));
            Native.hexgames_error_free(error);
            value.Dispose();
            request.thrown?.Throw();
            throw new HexgamesException(Json.Parse(refusal));
        }

        public void Dispose()
        {
            foreach (var handle in held) handle.Free();
            foreach (var value in borrowed) value.DangerousRelease();
            if (command.IsAllocated) command.Free();
        }

        private static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        private Native.Argument Argument(string name, object? given)
        {
            var argument = new Native.Argument { Name = Pin(Utf8(name)) };
            switch (given is IArgument choice ? choice.Given : given)
            {
                case null:
                    break;
                // A NUL would cut the text short, so such a string goes as JSON.
                case string text when text.IndexOf('\0') < 0:
                    argument.Text = Pin(Utf8(text));
                    break;
                case byte[] bytes:
                    (argument.Bytes, argument.Size) = (Pin(bytes), (UIntPtr)bytes.Length);
                    break;
                case Handle handle:
                    argument.Object = Borrow(handle);
                    break;
                case Func<Canal.Progress, bool> tell:
                    (argument.OnProgress, argument.User) = (ProgressPointer, Keep(tell));
                    break;
                case Func<Knights.View, Knights.Command> bot:
                    (argument.Bot, argument.User) = (BotPointer, Keep(bot));
                    break;
                case ValueTuple<ulong, ulong> seeds:
                    argument.Json = Pin(Utf8($"{{\"first\":{(Json)seeds.Item1},\"last\":{(Json)seeds.Item2}}}"));
                    break;
                case var value:
                    argument.Json = Pin(Utf8(Shape.Written(value)!.ToString()));
                    break;
            }
            return argument;
        }

        private GCHandle Hold(object target, GCHandleType type)
        {
            held.Add(GCHandle.Alloc(target, type));
            return held[held.Count - 1];
        }

        private IntPtr Pin(byte[] bytes) => Hold(bytes, GCHandleType.Pinned).AddrOfPinnedObject();

        private IntPtr Keep(Delegate function) => GCHandle.ToIntPtr(Hold((this, function), GCHandleType.Normal));

        private static (Request, Delegate) Kept(IntPtr user) => ((Request, Delegate))GCHandle.FromIntPtr(user).Target;

        private IntPtr Borrow(Handle handle)
        {
            if (handle.Value.IsClosed) throw new ObjectDisposedException(handle.GetType().Name);
            var isAdded = false;
            handle.Value.DangerousAddRef(ref isAdded);
            borrowed.Add(handle.Value);
            return handle.Value.DangerousGetHandle();
        }

        // An exception must not unwind through the library. It ends the call, and is thrown after it.
        [MonoPInvokeCallback(typeof(Native.OnProgress))]
        private static byte Progress(IntPtr progress, IntPtr user)
        {
            var (request, function) = Kept(user);
            try
            {
                var told = Json.Parse(Marshal.PtrToStringUTF8(progress)).As<Canal.Progress>();
                return ((Func<Canal.Progress, bool>)function)(told) ? (byte)1 : (byte)0;
            }
            catch (Exception error)
            {
                request.thrown ??= ExceptionDispatchInfo.Capture(error);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(Native.Bot))]
        private static IntPtr Choose(IntPtr lent, IntPtr user)
        {
            var (request, function) = Kept(user);
            try
            {
                using var view = new Knights.View(Native.hexgames_share(lent));
                var chosen = ((Func<Knights.View, Knights.Command>)function)(view);
                if (request.command.IsAllocated) request.command.Free();
                request.command = GCHandle.Alloc(Utf8(chosen?.ToString() ?? "null"), GCHandleType.Pinned);
                return request.command.AddrOfPinnedObject();
            }
            catch (Exception error)
            {
                request.thrown ??= ExceptionDispatchInfo.Capture(error);
                return IntPtr.Zero;
            }
        }
    }
}
