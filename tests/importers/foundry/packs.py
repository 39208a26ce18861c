"""Writing Foundry's packs and modules. LevelDB itself opens what `write_pack` writes."""

import json
import struct
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tracker.importers.foundry.checksums import checksum

LOG_BLOCK = 32768
TABLE_MAGIC = 0xDB4775248B80FB57


def varint(number):
    low, high = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + varint(high) if high else bytes([low])


def sized(data):
    return varint(len(data)) + data


def as_bytes(value):
    return value if isinstance(value, bytes) else json.dumps(value, ensure_ascii=False).encode()


def snappy(data):
    """Snappy's plainest form: the size, and then one literal."""
    return varint(len(data)) + b"\xfc" + struct.pack("<I", len(data) - 1) + data


def block(entries):
    body = b"".join(b"\0" + varint(len(key)) + varint(len(value)) + key + value for key, value in entries)
    return body + struct.pack("<II", 0, 1)


def table(entries, compress=snappy):
    """Each entry has a block of its own."""
    data = bytearray()

    def add(stored, is_compressed):
        handle = varint(len(data)) + varint(len(stored))
        stored += bytes([is_compressed])
        data.extend(stored + struct.pack("<I", checksum(stored)))
        return handle

    index = [(key, add(compress(block([(key, value)])), True)) for key, value in entries]
    handles = add(block([]), False) + add(block(index), False)
    return bytes(data) + handles.ljust(40, b"\0") + struct.pack("<Q", TABLE_MAGIC)


def log(records):
    data = b""
    for record in records:
        is_first = True
        while record:
            if -len(data) % LOG_BLOCK < 7:
                data += bytes(-len(data) % LOG_BLOCK)
            room = LOG_BLOCK - len(data) % LOG_BLOCK - 7
            piece, record = record[:room], record[room:]
            kind = (2 if is_first else 3) if record else (1 if is_first else 4)
            data += struct.pack("<IHB", checksum(bytes([kind]) + piece), len(piece), kind) + piece
            is_first = False
    return data


def write_pack(folder, *tables, logged=(), dropped=(), compress=snappy):
    """Each table maps keys to documents, and is newer than the one before. None is a deletion.

    `logged` holds the newest changes. The tables are numbered from 1, and the manifest has let go of those `dropped`.
    """
    folder.mkdir(parents=True, exist_ok=True)
    edits = [b"\x01" + sized(b"leveldb.BytewiseComparator")]
    for number, documents in enumerate(tables, 1):
        entries = [
            (key.encode() + struct.pack("<Q", number << 8 | (value is not None)), as_bytes(value) if value else b"")
            for key, value in sorted(documents.items())
        ]
        data = table(entries, compress)
        (folder / f"{number:06}.ldb").write_bytes(data)
        edits.append(b"\x07\0" + varint(number) + varint(len(data)) + sized(entries[0][0]) + sized(entries[-1][0]))
    edits += [b"\x06\0" + varint(number) for number in dropped]
    edits.append(b"\x02" + varint(50) + b"\x03" + varint(52) + b"\x04" + varint(len(tables)))
    batches = [
        struct.pack("<QIB", sequence, 1, value is not None)
        + sized(key.encode())
        + (b"" if value is None else sized(as_bytes(value)))
        for sequence, (key, value) in enumerate(dict(logged).items(), len(tables) + 1)
    ]
    (folder / "000050.log").write_bytes(log(batches))
    (folder / "MANIFEST-000051").write_bytes(log(edits))
    (folder / "CURRENT").write_bytes(b"MANIFEST-000051\n")
    (folder / "LOCK").touch()
    return folder


def stored_apart(document, id, collection="actors"):
    """The document's records by key. The ids of its parts fall, so that their order is not that of their keys."""
    records = {}
    own = document | {"_id": id.rpartition(".")[2]}
    for field in ("items", "effects"):
        if field in document:
            own[field] = [f"{field[0]}{999 - number}" for number in range(len(document[field]))]
            for part_id, part in zip(own[field], document[field], strict=True):
                records |= stored_apart(part, f"{id}.{part_id}", f"{collection}.{field}")
    return records | {f"!{collection}!{id}": own}


def write_json(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(data))
    return path


def write_old_pack(path, *lines):
    return write_json(path, b"".join(as_bytes(line) + b"\n" for line in lines))


def write_unpacked(folder, records):
    for number, (key, document) in enumerate(records.items()):
        write_json(folder / f"{number}.json", document | {"_key": key})
    return folder


def write_manifest(folder, **types_by_pack):
    packs = [{"name": name, "path": f"packs/{name}", "type": kind} for name, kind in types_by_pack.items()]
    write_json(folder / "module.json", {"id": folder.name, "packs": packs})
    return folder


def zipped(members, compression=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(data, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def files_in(folder, prefix=""):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
