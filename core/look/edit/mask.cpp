#include "core/look/edit/mask.h"

#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/layout.h"
#include "core/look/parts.h"
#include "core/look/presets/presets.h"
#include "core/scene/pick.h"
#include "core/scene/pieces.h"

#include <QPainter>

namespace celsmith {
namespace {

void paintParts(QImage& mask, const Parts& parts, const Scene& scene) {
    mask.fill(Qt::black);
    QPainter painter(&mask);
    // The pen reaches the texels that filtering reads past an island's edge.
    painter.setPen(QPen(Qt::white, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::white);
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = *instance.mesh;
        for (const Part& part : parts) {
            for (const size_t triangle : trianglesOf(part, scene, instance)) {
                const glm::vec2 tile = glm::floor(uvCentre(mesh, triangle));
                QPolygonF corners;
                for (const std::uint32_t index : std::span(mesh.indices).subspan(3 * triangle, 3)) {
                    const glm::vec2 uv = mesh.vertices[index].uv0 - tile;
                    corners << QPointF(double(uv.x) * mask.width(), double(uv.y) * mask.height());
                }
                painter.drawPolygon(corners);
            }
        }
    }
}

/// A last node for the material's colour to pass through, with the mask wired to `input`. Gives its id.
QString addBeforeSurface(Look& look, const QString& mask, const QString& type, const QString& input) {
    const QString material = look.find(mask)->material;
    const Socket shown{look.root(material)->id, "color"};
    QString id = addNode(look, type, material);
    for (const Socket& source : look.sources(shown)) {
        look.wires.push_back({source, {id, nodeType(type).inputs.front().id}});
    }
    unwire(look, shown);
    look.wires.push_back({{id, "color"}, shown});
    look.wires.push_back({{mask, "value"}, {id, input}});
    return id;
}

void keepColors(QImage& mask, const MaskPicks& picks, const TextureSlot& map) {
    const double reach = picks.tolerance * 255 + 1;
    const glm::vec2 size(mask.width(), mask.height());
    for (int y = 0; y < mask.height(); ++y) {
        uchar* row = mask.scanLine(y);
        for (int x = 0; x < mask.width(); ++x) {
            if (row[x] > 0) {
                const Color texel = Color::fromRgb(texelAt(map, (glm::vec2(x, y) + 0.5f) / size).rgb());
                int nearest = 255;
                for (const Color color : picks.colors) {
                    nearest = std::min(nearest, color.distanceTo(texel));
                }
                // The last quarter of the tolerance fades, which keeps the edges of lettering smooth.
                row[x] = uchar(row[x] * std::clamp(4 * (1 - nearest / reach), 0.0, 1.0));
            }
        }
    }
}

} // namespace

QImage paintMask(const MaskPicks& picks, const Scene& scene) {
    const auto material = std::ranges::find(scene.materials, picks.modelMaterials.value(0), &ModelMaterial::name);
    const TextureSlot map = material == scene.materials.end() ? TextureSlot() : material->baseMap;
    QImage mask(map.image ? map.image->pixels.size().expandedTo({256, 256}) : QSize(1024, 1024),
                QImage::Format_Grayscale8);
    mask.fill(picks.isEmpty() ? Qt::black : Qt::white);
    if (!picks.parts.empty()) {
        paintParts(mask, picks.parts, scene);
    }
    if (!picks.colors.empty() && map.image) {
        keepColors(mask, picks, map);
    }
    return mask;
}

QString addMask(Look& look, const Scene& scene, const QString& modelMaterial, const QString& path) {
    const Part part{modelMaterial};
    const auto user =
        std::ranges::find_if(scene.instances, [&](const Instance& it) { return covers(part, scene, it); });
    const Node* owner = user == scene.instances.end() ? nullptr : materialOf(look.materials(), scene, *user);
    QString material = owner ? owner->id : QString();
    if (!owner) {
        material = addMaterialLike(look, modelMaterial.toLower(), {});
        assignPart(look, part, material);
    } else if (owner->get<Parts>("parts") != Parts{part} || owner->get<bool>("catch_all")) {
        material = addFollower(look, material, part);
    }
    QString image = addNode(look, "image", material);
    look.find(image)->values.insert({{"file", path}, {"holds", QString("data")}});
    arrangeCanvas(look, material);
    return image;
}

void addGlow(Look& look, const QString& mask) {
    const QString material = look.find(mask)->material;
    const QString glow = addBeforeSurface(look, mask, "emission", "mask");
    look.find(glow)->values.insert({{"color", Color{255, 255, 255}}, {"strength", 1.5}});
    const QStringList ids = nodesIn(look, material);
    const auto model =
        std::ranges::find_if(ids, [&](const QString& id) { return look.find(id)->has(Trait::GivesModelColor); });
    look.wires.push_back(
        {{model == ids.end() ? addNode(look, "model_color", material) : *model, "color"}, {glow, "color"}});
    arrangeCanvas(look, material);
}

void showMask(Look& look, const QString& mask) {
    look.find(addBeforeSurface(look, mask, "mix", "amount"))->set("b", Color{255, 0, 200});
}

} // namespace celsmith
