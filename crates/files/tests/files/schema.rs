//! The published schema and the parser must give the same verdict on a patch.

use serde_json::{Value, json};
use sproing_files::patch;

/// What no JSON schema can express, by the words with which the parser refuses it.
const BEYOND_ANY_SCHEMA: [&str; 7] = [
    "no mass has the id",
    "no macro",
    "is taken by",
    "to itself",
    "is fixed and cannot be struck",
    "is too stiff",
    "bridge",
];

fn with_every_field(exciters: Value) -> Value {
    json!({
        "$schema": "patch.schema.json", "version": 1, "name": "All",
        "masses": [
            { "id": "wall", "position": [0, 0, 0], "fixed": true },
            { "id": "ball", "position": [1, 0, 0], "mass": 0.001, "fixed": false, "damping": [0, 1, 0] }
        ],
        "springs": [{ "from": "wall", "to": "ball", "stiffness": 1900, "rest_length": 1, "contact": false, "friction": 0, "stepped": false }],
        "damping": 3, "internal_friction": 0, "decay_tracking": 1, "natural_speed": false, "engine": "springs",
        "gravity": [0, -1, 0], "supported": false, "full_scale": 0.1, "exciters": exciters,
        "mics": [{ "mass": "ball", "position": [2, 0, 0], "channel": 0, "gain": 1, "surface": false, "sense": "velocity" }],
        "faces": [["wall", "ball", "ball"]]
    })
}

fn with_body_room_and_routes() -> Value {
    json!({
        "version": 1,
        "masses": [
            { "id": "wall", "position": [0, 0, 0], "fixed": true },
            { "id": "ball", "position": [1, 0, 0], "mass": 0.001 },
            { "id": "box", "position": [-1, 0, 0], "mass": 1 }
        ],
        "springs": [{ "from": "wall", "to": "ball", "stiffness": 1900 }, { "from": "wall", "to": "box", "stiffness": 1 }],
        "bending": 0, "note": { "near_hz": 200, "ratio": 1 }, "release": 1, "strikes_add": true, "seed": 1,
        "body": {
            "bridge": "wall", "mass": "box", "direction": [1, 0, 0], "damping": 1, "internal_friction": 0, "bending": 0
        },
        "room": { "amount": 0.5, "seconds": 1 },
        "tuning": { "concert_pitch": 442, "name": "Fifths", "scale": [702, 1200], "keys": [0, null], "reference_degree": 1, "reference_hz": 300 },
        "macros": [{ "name": "Knob", "value": 0 }],
        "routes": [
            { "from": "key", "times": { "controller": 1 }, "to": "gain", "amount": 1 },
            { "from": { "lfo": 5 }, "times": { "rise": 1 }, "to": "pitch", "amount": 1 },
            { "from": { "fall": 1 }, "times": { "macro": "Knob" }, "to": "pan", "amount": 1 }
        ]
    })
}

fn starting_patches() -> [Value; 3] {
    let strings = json!({ "kind": "strings", "mass": "ball", "direction": [1, 0, 0], "bridge_gain": 0 });
    let others = json!([
        { "kind": "mallet", "mass": "ball", "direction": [1, 0, 0], "hardness": 0.5, "noise": 0, "impulse": 1 },
        { "kind": "plectrum", "mass": "ball", "direction": [1, 0, 0], "hardness": 0.5, "force": 1 },
        { "kind": "bow", "mass": "ball", "direction": [1, 0, 0], "pressure": 0.5, "noise": 0, "guided": true, "grip": 1, "speed": 1 },
        { "kind": "hammer", "mass": "ball", "direction": [1, 0, 0], "hardness": 0.5, "exponent": 2, "weight": 1, "speed": 1 }
    ]);
    [with_every_field(others), with_every_field(json!([strings])), with_body_room_and_routes()]
}

/// Every type of JSON, and numbers on both sides of every limit.
fn replacements() -> Vec<Value> {
    let mut values = vec![json!(null), json!(true), json!(false), json!({}), json!([]), json!([0, 0, 0])];
    values.extend([json!([1, 2]), json!([1, 2, 3, 4]), starting_patches()[1]["exciters"][0].clone()]);
    values.extend([
        json!({ "modes": null }),
        json!({ "key": null }),
        json!({ "lfo": 5, "rise": 1 }),
        json!(["other", [0, 1, 0], 1]),
        json!(["bow", "ball", [1, 0, 0]]),
    ]);
    values.extend(["", "1", "modes", "bow", "strings", "Springs", "none", "key", "lfo"].map(Value::from));
    values.extend([-1, 0, 1, 2, 7, 8, 119, 120, 256, 1 << 32].map(|number: i64| Value::from(number)));
    for limit in [
        1e-12, 1e-9, 0.001, 0.005, 0.01, 0.1, 0.125, 1.0, 5.0, 7.0, 10.0, 40.0, 100.0, 1000.0, 1e6, 1e9, 1e12,
    ] {
        values.extend([0.5, 1.0, 1.5, -1.0, -1.5].map(|factor| Value::from(factor * limit)));
    }
    values
}

/// The JSON pointer of everything inside a value.
fn places(value: &Value, pointer: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, child)| (name.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    for (name, child) in children {
        let pointer = format!("{pointer}/{name}");
        places(child, &pointer, found);
        found.push(pointer);
    }
}

/// The patch with each value replaced in each way, with each field left out, and with a stray field beside each.
fn variants(patch: &Value) -> Vec<Value> {
    let mut pointers = Vec::new();
    places(patch, "", &mut pointers);
    let mut variants = Vec::new();
    for pointer in pointers {
        let mut vary = |pointer: &str, change: &dyn Fn(&mut Value)| {
            let mut variant = patch.clone();
            change(variant.pointer_mut(pointer).unwrap());
            variants.push(variant);
        };
        for replacement in replacements() {
            vary(&pointer, &|value| *value = replacement.clone());
        }
        let (parent, name) = pointer.rsplit_once('/').unwrap();
        if patch.pointer(parent).unwrap().is_object() {
            vary(parent, &|object| drop(object.as_object_mut().unwrap().remove(name)));
            vary(parent, &|object| object["stray"] = json!(1));
        }
    }
    variants
}

#[test]
fn the_schema_accepts_exactly_what_the_parser_does() {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    let schema = serde_json::from_str(include_str!("../../../../www/patch.schema.json")).unwrap();
    compiler.add_resource("urn:sproing:patch", schema).unwrap();
    let schema = compiler.compile("urn:sproing:patch", &mut schemas).unwrap();

    let (mut accepted, mut refused) = (0, 0);
    let mut disagreements = Vec::new();
    for variant in starting_patches().iter().flat_map(variants) {
        let fits_schema = schemas.validate(&variant, schema).is_ok();
        match patch::read(variant.to_string().as_bytes()).map_err(|error| error.to_string()) {
            Ok(_) if fits_schema => accepted += 1,
            Err(_) if !fits_schema => refused += 1,
            Err(cause) if BEYOND_ANY_SCHEMA.iter().any(|words| cause.contains(words)) => {}
            verdict => disagreements.push(format!("the parser says {:?} of {variant}", verdict.err())),
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(accepted > 1000 && refused > 1000, "{accepted} accepted and {refused} refused");
}
