#include "ui/panels/model_panel.h"

#include "core/look/model_setup.h"
#include "ui/controls/value_widget.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace celsmith {

ModelPanel::ModelPanel(Document& document, Files& files) : m_document(document), m_files(files) {
    connect(&document, &Document::sceneChanged, this, &ModelPanel::rebuild);
}

void ModelPanel::rebuild() {
    const Scene& scene = *m_document.scene();
    // A change of scale makes a new scene from the same meshes, and must not delete the slider that is being dragged.
    if (std::exchange(m_builtFor, scene.morphDeltas) == scene.morphDeltas) {
        return;
    }
    clearSections();
    if (!scene.missingTextures.isEmpty()) {
        QLayout* section = addSection(tr("Missing Textures"), "textures");
        for (const QString& texture : scene.missingTextures) {
            section->addWidget(
                makeButton(tr("Find %1…").arg(texture), [this, texture] { m_files.askRelink(texture); }));
        }
    }
    QLayout* settings = addSection(tr("Import"), "import");
    for (const Port& port : m_document.look().setup.type->inputs) {
        if (!port.id.startsWith("shell") || std::ranges::any_of(scene.materials, &ModelMaterial::isShell)) {
            settings->addWidget(new ValueWidget(ValueAccess::ofInput(m_document, {"import", port.id})));
        }
    }
    addContents();
    addBlendShapes();
}

void ModelPanel::addContents() {
    const Scene& scene = *m_document.scene();
    if (scene.lights.empty() && scene.cameras.empty()) {
        return;
    }
    QLayout* section = addSection(tr("Lights and Cameras"), "contents");
    if (!scene.lights.empty()) {
        section->addWidget(makeButton(tr("Add Its Lights to the Rig"), [this] {
            m_document.tryEdit(tr("Add the Model's Lights"),
                               [this](Look& look) { return adoptLights(look, *m_document.scene()); });
        }));
    }
    for (const ModelCamera& camera : scene.cameras) {
        section->addWidget(
            makeButton(tr("Look Through %1").arg(scene.objects[size_t(camera.object)].name), [this, camera] {
                m_document.setCamera(cameraFrom(camera, m_document.posedLook(), *m_document.scene()));
            }));
    }
}

void ModelPanel::addBlendShapes() {
    const auto& shapes = m_document.scene()->blendShapes;
    QLayout* section = shapes.empty() ? nullptr : addSection(tr("Blend Shapes"), "shapes");
    QSet<QString> shown;
    for (const BlendShape& shape : shapes) {
        if (shown.contains(shape.name)) {
            continue;
        }
        shown << shape.name;
        const double own = shape.weight;
        const auto set = [this, name = shape.name, own](const Value& value) {
            m_document.edit(tr("Change %1").arg(name), [&](Look& look) {
                look.blendShapes[name] = std::get<double>(value);
                // Back at the model's own weight, the shape follows clips again.
                look.blendShapes.removeIf(
                    [&](const auto& entry) { return entry.key() == name && entry.value() == own; });
            });
        };
        section->addWidget(new ValueWidget(
            {&m_document,
             {.id = shape.name, .label = shape.name, .initial = own, .range = blendShapeRange},
             [this, name = shape.name, own] { return Value(m_document.look().blendShapes.value(name, own)); },
             set}));
    }
}

} // namespace celsmith
