#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Hexgames
{
    /// <summary>hexgames.h. Results are pointers, since the marshaller would free a string.</summary>
    internal static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "hexgames_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Argument
        {
            internal IntPtr Name, Json, Text, Bytes;
            internal UIntPtr Size;
            internal IntPtr Object, OnProgress, Bot, User;
        }

        [UnmanagedFunctionPointer(C)]
        internal delegate byte OnProgress(IntPtr progress, IntPtr user);

        [UnmanagedFunctionPointer(C)]
        internal delegate IntPtr Bot(IntPtr view, IntPtr user);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr hexgames_version();

        [DllImport(Library, CallingConvention = C)]
        internal static extern Value hexgames_open(IntPtr name, [In] Argument[] arguments, UIntPtr count, out IntPtr error);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Value hexgames_call(Value on, IntPtr name, [In] Argument[] arguments, UIntPtr count, out IntPtr error);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr hexgames_part(Value value, UIntPtr index, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr hexgames_warnings(Value value);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Value hexgames_share(IntPtr value);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void hexgames_free(IntPtr value);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr hexgames_error_json(IntPtr error);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void hexgames_error_free(IntPtr error);
    }

    /// <summary>IL2CPP makes a native entry point for a static method with an attribute of this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>The native library.</summary>
    public static class Library
    {
        /// <summary>Its version, such as <c>0.2.0</c>.</summary>
        public static string Version => Marshal.PtrToStringUTF8(Native.hexgames_version());

        /// <summary>
        /// Is told of whatever is doubtful in a call's arguments, such as a misspelt key, on the calling
        /// thread. By default it writes to standard error; in Unity, set it to log.
        /// </summary>
        public static Action<Problem> OnWarning { get; set; } =
            problem => Console.Error.WriteLine($"hexgames: {problem.Path}: {problem.Message}");

        internal static Value Warned(Value value)
        {
            var warnings = Marshal.PtrToStringUTF8(Native.hexgames_warnings(value));
            if (warnings == "[]") return value;
            foreach (var problem in Json.Parse(warnings).ToArray(it => it.As<Problem>())) OnWarning(problem);
            return value;
        }
    }
}
