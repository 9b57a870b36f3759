#include "ui/viewport/surface_tools.h"

#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/shot/shot_pose.h"
#include "ui/commands/assign_menu.h"
#include "ui/controls/dragged_preset.h"
#include "ui/controls/popup.h"
#include "ui/viewport/view_geometry.h"

#include <QMenu>

namespace celsmith {
namespace {

void highlight(Look& look, const Part& part) {
    const QString material = addMaterialLike(look, "highlight", {});
    assignPart(look, part, material);
    const QString bands = look.sources({look.root(material)->id, "color"}).front().node;
    unwire(look, {bands, "color"});
    setNodeValue(look, {bands, "color"}, Color{255, 140, 30});
}

Part pickedPartAt(const Scene& scene, const Hit& hit) {
    return {scene.materials[hit.instance->material()].name, scene.objects[size_t(hit.instance->object)].name};
}

/// The model material, unless it is all that the model has.
Part partForPreset(const Scene& scene, const Hit& hit) {
    const bool isOnlyOne = std::ranges::all_of(
        scene.instances, [&](const Instance& it) { return it.material() == hit.instance->material(); });
    return partAt(scene, hit, isOnlyOne ? PartKind::Object : PartKind::Material);
}

} // namespace

SurfaceTools::SurfaceTools(Document& document, QRhiWidget* viewport)
    : QObject(viewport), m_document(document), m_viewport(viewport) {
    viewport->setAcceptDrops(true);
    viewport->installEventFilter(this);
}

QString SurfaceTools::materialAt(const std::optional<Hit>& hit) const {
    const Node* material =
        hit ? materialOf(m_document.look().materials(), *m_document.scene(), *hit->instance, hit->triangle) : nullptr;
    return material ? material->id : QString();
}

void SurfaceTools::click(QPointF point, Qt::MouseButton button) {
    const Scene& scene = *m_document.scene();
    const auto hit = ViewGeometry(m_document, *m_viewport).surfaceAt(point);
    if (m_document.picker().isAsking() && button == Qt::LeftButton) {
        const QImage shown = m_viewport->grabFramebuffer().scaled(m_viewport->size());
        m_document.picker().give(
            {Color::fromRgb(shown.pixel(point.toPoint())), hit, ViewGeometry(m_document, *m_viewport).groundAt(point)});
    } else if (m_document.picker().isAsking()) {
        m_document.picker().cancel();
    } else if (button == Qt::RightButton && hit) {
        offerParts(*hit, point);
    } else if (button == Qt::LeftButton) {
        m_document.picker().setSpot(hit);
        m_document.select(materialAt(hit));
        m_document.setPickedPart(hit.transform([&](const Hit& it) { return pickedPartAt(scene, it); }));
        if (hit) {
            emit picked(*m_document.pickedPart());
            emit modelPicked(
                setupOf(m_document.look(), scene, scene.objects[size_t(hit->instance->object)].model).name());
        }
    }
}

void SurfaceTools::offerParts(const Hit& hit, QPointF point) {
    QMenu* menu = transientMenu(m_viewport);
    const auto offer = [&](PartKind kind, const QString& title) {
        const Part part = partAt(*m_document.scene(), hit, kind);
        const QString name = kind == PartKind::Bone     ? part.bone
                             : kind == PartKind::Object ? part.object
                                                        : part.material;
        QMenu* choices = menu->addMenu(QString(title).replace("%1", menuText(name)));
        offerMaterials(*choices, m_document, {part}, name.toLower(), materialAt(hit));
        connect(choices->menuAction(), &QAction::hovered, this,
                [this, part] { m_document.setPreview([part](Look& look) { highlight(look, part); }); });
    };
    offer(PartKind::Piece, tr("This Piece"));
    offer(PartKind::UvRegion, tr("This UV Region"));
    if (hit.instance->mesh->isSkinned) {
        offer(PartKind::Bone, tr("What %1 Moves"));
    }
    offer(PartKind::Object, tr("Object %1"));
    offer(PartKind::Material, tr("Model Material %1"));
    connect(menu, &QMenu::aboutToHide, this, [this] { m_document.setPreview({}); });
    menu->popup(m_viewport->mapToGlobal(point.toPoint()));
}

bool SurfaceTools::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::DragLeave || type == QEvent::Drop) {
        m_previewed.reset();
        m_document.setPreview({});
    }
    const auto* dragged = type == QEvent::DragEnter || type == QEvent::DragMove || type == QEvent::Drop
                              ? dynamic_cast<const DraggedPreset*>(static_cast<QDropEvent*>(event)->mimeData())
                              : nullptr;
    if (dragged && m_document.scene()) {
        dragOver(*static_cast<QDropEvent*>(event), dragged->preset, type == QEvent::Drop);
    }
    return dragged != nullptr;
}

void SurfaceTools::dragOver(QDropEvent& event, const Preset& preset, bool drops) {
    event.acceptProposedAction();
    const auto hit =
        isOfSurface(preset.contents) ? ViewGeometry(m_document, *m_viewport).surfaceAt(event.position()) : std::nullopt;
    if (!isOfSurface(preset.contents) && drops) {
        m_document.applyPreset(preset.name, preset.contents);
    }
    if (!hit) {
        m_previewed.reset();
        m_document.setPreview({});
        return;
    }
    const std::pair target(materialAt(hit), partForPreset(*m_document.scene(), *hit));
    const auto apply = [preset, target](Look& look) {
        return applyToPart(look, preset.contents, preset.name, target.second, target.first);
    };
    if (QString material; drops) {
        m_document.setPickedPart(pickedPartAt(*m_document.scene(), *hit));
        m_document.edit(tr("Apply %1").arg(preset.name), [&](Look& look) { material = apply(look); });
        m_document.select(material);
    } else if (std::exchange(m_previewed, target) != target) {
        m_document.setPreview(apply);
    }
}

} // namespace celsmith
