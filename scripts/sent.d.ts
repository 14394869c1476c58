// For check_scripts.py. Gives a literal its exact type, and lets it have keys that no script reads.
type Writable<Value> = { -readonly [Key in keyof Value]: Writable<Value[Key]> };

declare function sent<const Value>(literal: Value): Writable<Value>;
