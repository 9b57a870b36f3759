#include "core/import/import.h"
#include "core/shot/model_setup.h"
#include "tests/support/gltf_maker.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

using Bytes = glm::u8vec4;

/// A card whose vertices all follow joint 0.
size_t addSkinnedCard(GltfMaker& maker) {
    return maker.addCard({{"attributes",
                           {{"JOINTS_0", maker.add(std::vector(4, Bytes(0)))},
                            {"WEIGHTS_0", maker.add(std::vector(4, Bytes(255, 0, 0, 0)), true)}}}});
}

/// A card with two shapes, which move it a metre along X and along Y.
size_t addMorphingCard(GltfMaker& maker) {
    return maker.addCard({{"targets",
                           {{{"POSITION", maker.add(std::vector(4, glm::vec3(1, 0, 0)))}},
                            {{"POSITION", maker.add(std::vector(4, glm::vec3(0, 1, 0)))}}}}});
}

size_t addStripes(GltfMaker& maker, const Json& slot = Json::object()) {
    const size_t material = maker.addPaint("stripes", glm::vec3(1));
    Json& texture = maker.json["materials"][material]["pbrMetallicRoughness"]["baseColorTexture"] = slot;
    texture["index"] = maker.addTexture({Qt::red, Qt::green});
    return material;
}

} // namespace

class GltfStructureTest : public QObject {
    Q_OBJECT

private slots:
    void materialsGoByIndexAndNotByFirstUse() {
        GltfMaker maker;
        const size_t blue = maker.addPaint("same", {0, 0, 1});
        const size_t red = maker.addPaint("same", {1, 0, 0});
        maker.addNode({{"mesh", maker.addCard({{"material", red}})}, {"translation", {-0.6, 0, 0}}});
        maker.addNode({{"mesh", maker.addCard({{"material", blue}})}, {"translation", {0.6, 0, 0}}});
        const Shot shot(maker.opened());
        QCOMPARE(shot.colorAt({-0.6, 0, 0}), "#ff0000");
        QCOMPARE(shot.colorAt({0.6, 0, 0}), "#0000ff");
        QCOMPARE(shot.scene->instances.front().mesh->material, red);
    }

    void normalisedIntegersNeedNoExtension() {
        GltfMaker maker;
        const size_t uvs = maker.add(std::vector<glm::u16vec2>{{0, 0}, {65535, 0}, {65535, 0}, {0, 0}}, true);
        maker.addNode(
            {{"mesh", maker.addCard({{"material", addStripes(maker)}, {"attributes", {{"TEXCOORD_0", uvs}}}})}});
        const Shot shot(maker.opened());
        QCOMPARE(shot.colorAt({-0.25, 0, 0}), "#ff0000");
        QCOMPARE(shot.colorAt({0.25, 0, 0}), "#00ff00");
    }

    void textureTransformChoosesItsUvSet() {
        GltfMaker maker;
        const size_t material = addStripes(maker, maker.extension("KHR_texture_transform", {{"texCoord", 1}}));
        const Json uvs{{"TEXCOORD_0", maker.add(std::vector(4, glm::vec2(0.75)))},
                       {"TEXCOORD_1", maker.add(std::vector(4, glm::vec2(0.25)))}};
        maker.addNode({{"mesh", maker.addCard({{"material", material}, {"attributes", uvs}})}});
        QCOMPARE(Shot(maker.opened()).middle(), "#ff0000");
    }

    void coloursOfThreeNumbersAreOpaque() {
        GltfMaker maker;
        const size_t material = maker.addPaint("cutout", glm::vec3(1));
        maker.json["materials"][material]["alphaMode"] = "MASK";
        maker.addNode(
            {{"mesh", maker.addCard({{"material", material},
                                     {"attributes", {{"COLOR_0", maker.add(std::vector(4, glm::vec3(1, 0, 0)))}}}})}});
        QCOMPARE(Shot(maker.opened()).middle(), "#ff0000");
    }

    void oneMeshFollowsTwoSkinsWhoseJointsShareAName() {
        GltfMaker maker;
        const size_t mesh = addSkinnedCard(maker);
        for (const int x : {-1, 1}) {
            const size_t joint = maker.addNode({{"name", "bone"}, {"translation", {x, 2, 0}}});
            // Without inverse bind matrices, which then count as identities.
            maker.json["skins"].push_back({{"joints", {joint}}});
            maker.addNode({{"mesh", mesh}, {"skin", maker.json["skins"].size() - 1}, {"translation", {0, 0, 7}}});
        }
        const auto scene = maker.opened();
        COMPARE_PLACE(boundsOf(*scene, 0).centre(), -1, 2, 0);
        COMPARE_PLACE(boundsOf(*scene, 1).centre(), 1, 2, 0);
    }

    void clipMovesItsOwnNodeAmongNamesakes() {
        GltfMaker maker;
        maker.addNode({{"name", "card"}, {"mesh", maker.addCard()}});
        const size_t second = maker.addNode({{"name", "card"}, {"mesh", maker.addCard()}});
        maker.addClip({{"node", second}, {"path", "translation"}}, "LINEAR", {0, 1},
                      std::vector<glm::vec3>{{0, 0, 0}, {0, 2, 0}});
        const auto scene = maker.opened();
        COMPARE_PLACE(boundsOf(*scene, 0, 0.5).centre(), 0, 0, 0);
        COMPARE_PLACE(boundsOf(*scene, 1, 0.5).centre(), 0, 1, 0);
    }

    void lightsMayShareAName() {
        GltfMaker maker;
        maker.addNode({{"mesh", maker.addCard()}});
        maker.json.update(maker.extension(
            "KHR_lights_punctual",
            Json::parse(R"({"lights": [{"name": "a", "type": "spot"}, {"name": "a", "type": "point"}]})")));
        for (const int light : {1, 0}) {
            maker.addNode(maker.extension("KHR_lights_punctual", {{"light", light}}));
        }
        const auto scene = maker.opened();
        QCOMPARE(scene->lights.at(0).type + scene->lights.at(1).type, "pointspot");
    }

    void nodeWeightsReplaceThoseOfTheMesh() {
        GltfMaker maker;
        const size_t mesh = addMorphingCard(maker);
        maker.json["meshes"][mesh]["weights"] = {1, 0};
        maker.addNode({{"mesh", mesh}});
        maker.addNode({{"mesh", mesh}, {"weights", {0, 1}}});
        const auto scene = maker.opened();
        COMPARE_PLACE(boundsOf(*scene, 0).centre(), 1, 0, 0);
        COMPARE_PLACE(boundsOf(*scene, 1).centre(), 0, 1, 0);
    }

    void keysKeepTheirInterpolation_data() {
        QTest::addColumn<float>("share");
        QTest::newRow("LINEAR") << 0.25f;
        QTest::newRow("STEP") << 0.0f;
        // A quarter of the way: 3t² - 2t³, and t(1 - t)² of the first slope over the two seconds.
        QTest::newRow("CUBICSPLINE") << 0.15625f + 0.140625f * 2;
    }

    void keysKeepTheirInterpolation() {
        QFETCH(float, share);
        const char* kind = QTest::currentDataTag();
        const std::vector<float> keys =
            kind[0] == 'C' ? std::vector<float>{9, 0, 1, 0, 1, 9} : std::vector<float>{0, 1};
        std::vector<glm::vec3> places;
        std::vector<float> weights;
        for (const float key : keys) {
            places.emplace_back(key, 0, 0);
            weights.insert(weights.end(), {0, key});
        }
        GltfMaker moving;
        moving.addClip({{"node", moving.addNode({{"mesh", moving.addCard()}})}, {"path", "translation"}}, kind, {0, 2},
                       places);
        COMPARE_PLACE(boundsOf(*moving.opened(), 0, 0.5).centre(), share, 0, 0);
        GltfMaker morphing;
        morphing.addClip({{"node", morphing.addNode({{"mesh", addMorphingCard(morphing)}})}, {"path", "weights"}}, kind,
                         {0, 2}, weights);
        COMPARE_PLACE(boundsOf(*morphing.opened(), 0, 0.5).centre(), 0, share, 0);
    }

    void pointerMovesANodeAndIsOtherwiseNamed() {
        const auto pointingAt = [](const char* pointer) {
            GltfMaker maker;
            maker.addNode({{"mesh", maker.addCard({{"material", maker.addPaint("glow", glm::vec3(1))}})}});
            Json target = maker.extension("KHR_animation_pointer", {{"pointer", pointer}});
            target["path"] = "pointer";
            maker.addClip(target, "LINEAR", {0, 1}, std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}});
            return maker.opened();
        };
        COMPARE_PLACE(boundsOf(*pointingAt("/nodes/0/translation"), 0, 0.5).centre(), 0.5, 0, 0);
        const auto glowing = pointingAt("/materials/0/emissiveFactor");
        COMPARE_PLACE(boundsOf(*glowing, 0, 0.5).centre(), 0, 0, 0);
        VERIFY_CONTAINS(glowing->notes.join('\n'), "not shown");
    }

    void instancesAreAllDrawn() {
        GltfMaker maker;
        Json node = maker.extension(
            "EXT_mesh_gpu_instancing",
            {{"attributes", {{"TRANSLATION", maker.add(std::vector<glm::vec3>{{-2, 0, 0}, {0, 0, 0}, {2, 0, 0}})}}}});
        node.update({{"mesh", maker.addCard()}, {"scale", {2, 1, 1}}});
        maker.addNode(node);
        const auto scene = maker.opened();
        QCOMPARE(scene->triangleCount(), 6);
        COMPARE_PLACE(scene->bounds.size(), 10, 1, 0);
    }

    void invisibleNodeHidesItsChildrenUntilShown() {
        GltfMaker maker;
        Json parent = maker.extension("KHR_node_visibility", {{"visible", false}});
        parent.update(
            {{"name", "spare"},
             {"children",
              {maker.addNode({{"mesh", maker.addCard({{"material", maker.addPaint("red", {1, 0, 0})}})}}, false)}}});
        maker.addNode(parent);
        Shot shot(maker.opened());
        QCOMPARE(shot.render().pixel(135, 135), backdrop);
        setHidden(shot.look, *shot.scene, *std::ranges::find(shot.scene->objects, "spare", &SceneObject::name), false);
        QCOMPARE(shot.middle(), "#ff0000");
    }

    void variantsAndScenesAreListedAndChosen() {
        GltfMaker maker;
        const size_t mesh = maker.addCardWithVariant();
        maker.addNode({{"mesh", mesh}});
        maker.json["scenes"].push_back(
            {{"name", "attic"}, {"nodes", {maker.addNode({{"mesh", mesh}, {"translation", {0, 3, 0}}}, false)}}});
        const auto scene = maker.opened();
        QCOMPARE(scene->materialVariants, QStringList("night"));
        QCOMPARE(scene->sceneNames, QStringList({"Scene 1", "attic"}));
        QCOMPARE(Shot(scene).middle(), "#ff0000");
        QCOMPARE(Shot(maker.opened({.materialVariant = "night"})).middle(), "#0000ff");
        COMPARE_PLACE(maker.opened({.scene = "attic"})->bounds.centre(), 0, 3, 0);
        VERIFY_CONTAINS(maker.opened({.scene = "cellar"})->notes.join('\n'), "lacks the scene \"cellar\"");
    }

    void materialExtensionsAreShownOrNamed() {
        const auto sceneWith = [](const char* extension, const char* contents, const Json& pbr = Json::object()) {
            GltfMaker maker;
            Json material = maker.extension(extension, Json::parse(contents));
            material["pbrMetallicRoughness"] = pbr;
            maker.json["materials"].push_back(material);
            maker.addTexture({Qt::red});
            maker.addNode({{"mesh", maker.addCard({{"material", 0}})}});
            return maker.opened();
        };
        const ModelMaterial pane =
            sceneWith("KHR_materials_transmission", R"({"transmissionFactor": 1})", {{"metallicFactor", 0}})
                ->materials.front();
        QVERIFY(pane.isGlass && pane.alphaMode == AlphaMode::Blend && pane.baseColor.a < 0.5);
        QCOMPARE(Shot(sceneWith("KHR_materials_specular", R"({"specularColorTexture": {"index": 0}})")).middle(),
                 "#ffffff");
        QCOMPARE_GT(sceneWith("KHR_materials_pbrSpecularGlossiness",
                              R"({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.7, 0.3]})")
                        ->materials.front()
                        .baseColor.r,
                    0.9);
        QCOMPARE_GT(
            sceneWith("KHR_materials_sheen", R"({"sheenColorFactor": [0, 0, 1]})", {{"baseColorFactor", {0, 0, 0, 1}}})
                ->materials.front()
                .baseColor.b,
            0.1);
        for (const char* flat : {"KHR_materials_unlit", "VRMC_materials_mtoon"}) {
            QCOMPARE(sceneWith(flat, "{}")->materials.front().metallic, 0);
        }
        for (const char* other :
             {"KHR_materials_clearcoat", "KHR_materials_iridescence", "KHR_materials_volume", "NEW_extension"}) {
            VERIFY_CONTAINS(sceneWith(other, "{}")->notes.join('\n'), other);
        }
    }

    void tangentsFollowTheNormalMapsUvSetAndSplitAtAMirror() {
        GltfMaker maker;
        maker.json["materials"].push_back(
            {{"normalTexture", {{"index", maker.addTexture({QColor(128, 128, 255)})}, {"texCoord", 1}}}});
        // Two triangles that share the edge at x = 0, about which the second UV set is mirrored.
        const Json attributes{
            {"POSITION", maker.add(std::vector<glm::vec3>{{-1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {1, 0, 0}})},
            {"TEXCOORD_0", maker.add(std::vector<glm::vec2>{{0, 0}, {0, 0.5}, {1, 0.5}, {0, 1}})},
            {"TEXCOORD_1", maker.add(std::vector<glm::vec2>{{0, 1}, {1, 1}, {1, 0}, {0, 1}})}};
        maker.addNode(
            {{"mesh", maker.addCard({{"material", 0},
                                     {"attributes", attributes},
                                     {"indices", maker.add(std::vector<std::uint16_t>{0, 1, 2, 1, 3, 2})}})}});
        const auto scene = maker.opened();
        const Mesh& mesh = *scene->instances.front().mesh;
        for (size_t corner = 0; corner < 6; ++corner) {
            const glm::vec4 tangent = mesh.vertices[mesh.indices[corner]].tangent;
            const float side = corner < 3 ? 1 : -1;
            COMPARE_PLACE(tangent, side, 0, 0);
            QCOMPARE(tangent.w, side);
        }
    }
};

CELSMITH_TEST(GltfStructureTest)
#include "gltf_structure_test.moc"
