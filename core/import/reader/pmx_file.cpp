#include "core/import/reader/pmx_file.h"

#include "core/import/reader/byte_reader.h"

#include <QStringDecoder>

namespace celsmith {
namespace {

class PmxParser : public ByteReader {
public:
    explicit PmxParser(QByteArrayView bytes) : ByteReader(bytes) {
        take(8);
        const QByteArrayView header = take(read<quint8>());
        m_header = ByteReader(header).read<Header>();
    }

    QString text() {
        return QStringDecoder(m_header.isUtf8 ? QStringDecoder::Utf8 : QStringDecoder::Utf16LE)(take(count()));
    }

    /// A count, and that many of what `readOne` reads.
    template <typename List>
    void list(List& items, const auto& readOne) {
        for (size_t i = count(); i > 0; --i) {
            items.push_back(readOne());
        }
    }

    std::uint32_t vertexIndex() {
        const int size = m_header.vertexIndexSize;
        return size == 1 ? read<quint8>() : size == 2 ? read<quint16>() : read<quint32>();
    }

    PmxFile::Point point(bool& isSpherical) {
        enum Skinning { OneBone, TwoBones, FourBones, Spherical, DualQuaternion };
        PmxFile::Point point{read<glm::vec3>(), read<glm::vec3>(), read<glm::vec2>()};
        if (const QByteArrayView further = take(m_header.furtherUvs * sizeof(glm::vec4)); !further.isEmpty()) {
            point.secondUv = ByteReader(further).read<glm::vec2>();
        }
        const int skinning = read<quint8>();
        require(skinning <= DualQuaternion, "a vertex has an unknown kind of skinning");
        const int bones = skinning == OneBone ? 1 : skinning == TwoBones || skinning == Spherical ? 2 : 4;
        for (int i = 0; i < bones; ++i) {
            point.bones[i] = index(m_header.boneIndexSize);
        }
        if (bones == 2) {
            point.weights.x = read<float>();
            point.weights.y = 1 - point.weights.x;
        } else if (bones == 4) {
            point.weights = read<glm::vec4>();
        }
        take(skinning == Spherical ? 3 * sizeof(glm::vec3) : 0);
        isSpherical |= skinning >= Spherical;
        point.edgeScale = read<float>();
        return point;
    }

    PmxFile::Material material() {
        PmxFile::Material material{.name = text(),
                                   .englishName = text(),
                                   .diffuse = read<glm::vec4>(),
                                   .specular = read<glm::vec3>(),
                                   .shininess = read<float>(),
                                   .ambient = read<glm::vec3>(),
                                   .flags = read<quint8>(),
                                   .edgeColor = read<glm::vec4>(),
                                   .edgeSize = read<float>(),
                                   .texture = index(m_header.textureIndexSize),
                                   .sphere = index(m_header.textureIndexSize),
                                   .sphereMode = read<quint8>(),
                                   .hasSharedToon = read<quint8>() != 0};
        material.toon = index(material.hasSharedToon ? 1 : m_header.textureIndexSize);
        text(); // A memo.
        material.indexCount = read<quint32>();
        return material;
    }

    PmxFile::Bone bone() {
        enum Flags {
            TailIsBone = 0x1,
            HasIk = 0x20,
            Inherits = 0x300,
            FixedAxis = 0x400,
            OwnAxes = 0x800,
            OuterParent = 0x2000
        };
        const size_t indexSize = m_header.boneIndexSize;
        PmxFile::Bone bone{text()};
        text(); // Its English name.
        bone.position = read<glm::vec3>();
        bone.parent = index(m_header.boneIndexSize);
        take(4); // Its turn in deforming.
        const int flags = read<quint16>();
        take(flags & TailIsBone ? indexSize : sizeof(glm::vec3));
        take(flags & Inherits ? indexSize + 4 : 0);
        take(flags & FixedAxis ? sizeof(glm::vec3) : 0);
        take(flags & OwnAxes ? 2 * sizeof(glm::vec3) : 0);
        take(flags & OuterParent ? 4 : 0);
        if (flags & HasIk) {
            take(indexSize + 8);
            for (size_t links = count(); links > 0; --links) {
                take(indexSize);
                take(read<quint8>() != 0 ? 2 * sizeof(glm::vec3) : 0);
            }
        }
        return bone;
    }

    PmxFile::Morph morph() {
        enum Kind { Group, Vertices, Bones, FirstUv, LastUv = 7, Materials, Flip, Impulse };
        PmxFile::Morph morph{text()};
        const QString englishName = text();
        morph.name = morph.name.isEmpty() ? englishName : morph.name;
        take(1); // The panel that it is on.
        const auto skip = [&](const char* kind, size_t entrySize) {
            morph.otherKind = take(count() * entrySize).isEmpty() ? "" : kind;
        };
        const int kind = read<quint8>();
        require(kind <= Impulse, "a morph is of an unknown kind");
        if (kind == Group) {
            list(morph.members, [&] { return std::pair{index(m_header.morphIndexSize), read<float>()}; });
        } else if (kind == Vertices) {
            list(morph.moves, [&] { return std::pair{vertexIndex(), read<glm::vec3>()}; });
        } else if (kind == Bones) {
            skip("bone", m_header.boneIndexSize + 7 * sizeof(float));
        } else if (kind <= LastUv) {
            skip("UV", m_header.vertexIndexSize + 4 * sizeof(float));
        } else if (kind == Materials) {
            skip("material", m_header.materialIndexSize + 1 + 28 * sizeof(float));
        } else if (kind == Flip) {
            skip("flip", m_header.morphIndexSize + sizeof(float));
        } else {
            skip("impulse", m_header.bodyIndexSize + 1 + 6 * sizeof(float));
        }
        return morph;
    }

private:
    struct Header {
        quint8 isUtf8, furtherUvs, vertexIndexSize, textureIndexSize, materialIndexSize, boneIndexSize, morphIndexSize,
            bodyIndexSize;
    };

    size_t count() {
        const size_t count = read<quint32>();
        require(count <= left(), "it is cut short or damaged");
        return count;
    }

    /// -1 for none.
    int index(int size) { return size == 1 ? read<qint8>() : size == 2 ? read<qint16>() : read<qint32>(); }

    Header m_header{};
};

} // namespace

PmxFile::PmxFile(const QByteArray& bytes) {
    PmxParser parser(bytes);
    name = parser.text();
    // Its English name, and a comment in each language.
    for (int i = 0; i < 3; ++i) {
        parser.text();
    }
    parser.list(points, [&] { return parser.point(hasSphericalSkinning); });
    parser.list(indices, [&] { return parser.vertexIndex(); });
    parser.list(textures, [&] { return parser.text(); });
    parser.list(materials, [&] { return parser.material(); });
    parser.list(bones, [&] { return parser.bone(); });
    parser.list(morphs, [&] { return parser.morph(); });
    require(std::ranges::all_of(indices, [&](size_t index) { return index < points.size(); }),
            "a face names a vertex that the file lacks");
}

} // namespace celsmith
