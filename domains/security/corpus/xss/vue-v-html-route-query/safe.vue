<script setup lang="ts">
import { computed } from "vue";
import { useRoute } from "vue-router";

const route = useRoute();
const banner = computed(() => route.query.banner as string);
</script>

<template>
  <p v-text="banner"></p>
</template>
