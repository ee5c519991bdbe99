import { useEffect, useState } from "preact/hooks";

/** State that empties itself `ms` after it was set. */
export function usePassing<Value>(ms: number) {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    if (value === undefined) return;
    const timer = setTimeout(() => setValue(undefined), ms);
    return () => clearTimeout(timer);
  }, [value]);
  return [value, setValue] as const;
}
