#pragma once

#include <QStringList>

#include <glm/glm.hpp>

#include <array>
#include <vector>

namespace celsmith {

/// What is drawn of a PMX 2.0 or 2.1 file, as it is written: left-handed, in its own units, with sRGB colours.
struct PmxFile {
    struct Point {
        glm::vec3 position, normal;
        glm::vec2 uv, secondUv{0};
        glm::ivec4 bones{-1};
        glm::vec4 weights{1, 0, 0, 0};
        float edgeScale;
    };

    struct Material {
        enum Flags { BothSides = 1, CastsShadow = 4, TakesShadows = 8, HasEdge = 16, PointsOrLines = 192 };
        enum SphereMode { NoSphere, Multiply, Add, SecondTexture };

        QString name, englishName;
        glm::vec4 diffuse;
        glm::vec3 specular;
        float shininess;
        glm::vec3 ambient;
        int flags;
        glm::vec4 edgeColor;
        float edgeSize;
        int texture, sphere, sphereMode;
        bool hasSharedToon;
        int toon;
        size_t indexCount;
    };

    struct Bone {
        QString name;
        glm::vec3 position;
        int parent;
    };

    struct Morph {
        QString name;
        std::vector<std::pair<std::uint32_t, glm::vec3>> moves;
        std::vector<std::pair<int, float>> members; ///< Of a group.
        QString otherKind;                          ///< What it changes, if not vertices.
    };

    /// Throws on damaged data.
    explicit PmxFile(const QByteArray& bytes);

    QString name;
    std::vector<Point> points;
    std::vector<std::uint32_t> indices;
    QStringList textures;
    std::vector<Material> materials;
    std::vector<Bone> bones;
    std::vector<Morph> morphs;
    bool hasSphericalSkinning = false;
};

} // namespace celsmith
